package wire

// ApiVersionsRequest asks which versions a broker speaks.
type ApiVersionsRequest struct {
	ClientSoftwareName    string
	ClientSoftwareVersion string
	UnknownTags           []Tag
}

// APIKey returns [ApiVersions].
func (*ApiVersionsRequest) APIKey() Key { return ApiVersions }

func (m *ApiVersionsRequest) layout(c *codec) {
	if c.version >= 3 {
		c.string(&m.ClientSoftwareName)
		c.string(&m.ClientSoftwareVersion)
	}
	c.tags(&m.UnknownTags)
}

// ApiVersionsResponse lists versions. With [UnsupportedVersion] it has v0's layout, whatever was asked.
type ApiVersionsResponse struct {
	ErrorCode              ErrorCode
	ApiKeys                []ApiVersion
	ThrottleTimeMs         int32
	SupportedFeatures      []SupportedFeatureKey
	FinalizedFeaturesEpoch int64
	FinalizedFeatures      []FinalizedFeatureKey
	ZkMigrationReady       bool
	UnknownTags            []Tag
}

// APIKey returns [ApiVersions].
func (*ApiVersionsResponse) APIKey() Key { return ApiVersions }

func (m *ApiVersionsResponse) defaults() { m.FinalizedFeaturesEpoch = -1 }

func (m *ApiVersionsResponse) layout(c *codec) {
	c.errorCode(&m.ErrorCode)
	structs(c, &m.ApiKeys)
	if c.version >= 1 {
		c.int32(&m.ThrottleTimeMs)
	}
	c.tags(&m.UnknownTags,
		knownTag{0, len(m.SupportedFeatures) > 0, func() { structs(c, &m.SupportedFeatures) }},
		knownTag{1, m.FinalizedFeaturesEpoch != -1, func() { c.int64(&m.FinalizedFeaturesEpoch) }},
		knownTag{2, len(m.FinalizedFeatures) > 0, func() { structs(c, &m.FinalizedFeatures) }},
		knownTag{3, m.ZkMigrationReady, func() { c.bool(&m.ZkMigrationReady) }},
	)
}

// ApiVersion holds the versions of one API.
type ApiVersion struct {
	ApiKey      Key
	MinVersion  int16
	MaxVersion  int16
	UnknownTags []Tag
}

func (m *ApiVersion) layout(c *codec) {
	c.int16((*int16)(&m.ApiKey))
	c.int16(&m.MinVersion)
	c.int16(&m.MaxVersion)
	c.tags(&m.UnknownTags)
}

// SupportedFeatureKey holds the levels of a feature that a broker supports.
type SupportedFeatureKey struct {
	Name        string
	MinVersion  int16
	MaxVersion  int16
	UnknownTags []Tag
}

func (m *SupportedFeatureKey) layout(c *codec) {
	c.string(&m.Name)
	c.int16(&m.MinVersion)
	c.int16(&m.MaxVersion)
	c.tags(&m.UnknownTags)
}

// FinalizedFeatureKey holds the levels of a feature that the cluster has settled on.
type FinalizedFeatureKey struct {
	Name            string
	MaxVersionLevel int16
	MinVersionLevel int16
	UnknownTags     []Tag
}

func (m *FinalizedFeatureKey) layout(c *codec) {
	c.string(&m.Name)
	c.int16(&m.MaxVersionLevel)
	c.int16(&m.MinVersionLevel)
	c.tags(&m.UnknownTags)
}

// SaslHandshakeRequest proposes a SASL mechanism.
type SaslHandshakeRequest struct {
	Mechanism string
}

// APIKey returns [SaslHandshake].
func (*SaslHandshakeRequest) APIKey() Key { return SaslHandshake }

func (m *SaslHandshakeRequest) layout(c *codec) {
	c.string(&m.Mechanism)
}

// SaslHandshakeResponse lists the mechanisms that a listener accepts.
type SaslHandshakeResponse struct {
	ErrorCode  ErrorCode
	Mechanisms []string
}

// APIKey returns [SaslHandshake].
func (*SaslHandshakeResponse) APIKey() Key { return SaslHandshake }

func (m *SaslHandshakeResponse) layout(c *codec) {
	c.errorCode(&m.ErrorCode)
	c.strings(&m.Mechanisms)
}

// SaslAuthenticateRequest carries the client's next SASL message.
type SaslAuthenticateRequest struct {
	AuthBytes   []byte
	UnknownTags []Tag
}

// APIKey returns [SaslAuthenticate].
func (*SaslAuthenticateRequest) APIKey() Key { return SaslAuthenticate }

func (m *SaslAuthenticateRequest) layout(c *codec) {
	c.bytes(&m.AuthBytes, false)
	c.tags(&m.UnknownTags)
}

// SaslAuthenticateResponse carries the broker's next SASL message.
type SaslAuthenticateResponse struct {
	ErrorCode         ErrorCode
	ErrorMessage      *string
	AuthBytes         []byte
	SessionLifetimeMs int64
	UnknownTags       []Tag
}

// APIKey returns [SaslAuthenticate].
func (*SaslAuthenticateResponse) APIKey() Key { return SaslAuthenticate }

func (m *SaslAuthenticateResponse) defaults() { m.ErrorMessage = new("") }

func (m *SaslAuthenticateResponse) layout(c *codec) {
	c.errorCode(&m.ErrorCode)
	c.nullableString(&m.ErrorMessage)
	c.bytes(&m.AuthBytes, false)
	if c.version >= 1 {
		c.int64(&m.SessionLifetimeMs)
	}
	c.tags(&m.UnknownTags)
}
