package wire

// A RequestHeader comes between a request's size and its body.
type RequestHeader struct {
	RequestApiKey     Key
	RequestApiVersion int16
	CorrelationId     int32
	ClientId          *string
	UnknownTags       []Tag
}

func (h *RequestHeader) layout(c *codec) {
	c.int16((*int16)(&h.RequestApiKey))
	c.int16(&h.RequestApiVersion)
	c.int32(&h.CorrelationId)
	c.nullableString(&h.ClientId) // never compact, so that any broker can read it
	api, ok := Lookup(h.RequestApiKey)
	if !ok {
		c.fail("%v is not supported", h.RequestApiKey)
	}
	c.version, c.flexible = h.RequestApiVersion, h.RequestApiVersion >= api.FirstFlexible
	c.tags(&h.UnknownTags)
}

// Append appends the header to dst.
func (h *RequestHeader) Append(dst []byte) ([]byte, error) {
	c := codec{buf: dst}
	h.layout(&c)
	return c.result(h)
}

// Decode reads the header that starts frame, and returns the body.
func (h *RequestHeader) Decode(frame []byte) (body []byte, err error) {
	*h = RequestHeader{}
	c := codec{buf: frame, reading: true}
	h.layout(&c)
	return c.result(h)
}

// A ResponseHeader comes between a response's size and its body.
type ResponseHeader struct {
	CorrelationId int32
	UnknownTags   []Tag
}

func (h *ResponseHeader) carry(buf []byte, reading bool, key Key, version int16) ([]byte, error) {
	c, err := newCodec(key, version, buf, reading)
	if err != nil {
		return nil, err
	}
	c.int32(&h.CorrelationId)
	if key != ApiVersions { // which must be readable before any version is agreed
		c.tags(&h.UnknownTags)
	}
	return c.result(h)
}

// Append appends to dst the header that answers a request of this key and version.
func (h *ResponseHeader) Append(dst []byte, key Key, version int16) ([]byte, error) {
	return h.carry(dst, false, key, version)
}

// Decode reads the header that starts frame, and returns the body.
func (h *ResponseHeader) Decode(frame []byte, key Key, version int16) (body []byte, err error) {
	*h = ResponseHeader{}
	return h.carry(frame, true, key, version)
}
