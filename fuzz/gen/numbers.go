package gen

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

func (s *Source) bits() uint64 {
	return uint64(s.Intn(1<<16))<<48 | uint64(s.Intn(1<<24))<<24 | uint64(s.Intn(1<<24))
}

func (s *Source) nudge() uint64 { return uint64(pick(s, 0, -1, 1, -2, 2)) }

// magnitude returns a number of up to width bits, often beside a power of two or ten.
func (s *Source) magnitude(width int) uint64 {
	var n uint64
	switch s.Intn(6) {
	case 0:
		n = uint64(s.Intn(20))
	case 1:
		n = 1<<s.Intn(width+1) + s.nudge()
	case 2:
		// Where types, varints and floats end.
		n = 1<<pick(s, 7, 8, 14, 16, 21, 27, 28, 31, 32, 35, 52, 53, 56, 63, 64, width) + s.nudge()
	case 3:
		n = uint64(math.Pow10(s.Intn(width*3/10+1))) + s.nudge()
	default:
		n = s.bits() >> (64 - s.between(1, width))
	}
	return n & (1<<width - 1)
}

// integer returns a signed number that fits in width bits.
func (s *Source) integer(width int) int64 {
	n := int64(s.magnitude(width))
	if s.OneIn(16) {
		n = 1<<(width-1) + int64(s.nudge()) // beside either end
	}
	if s.OneIn(3) {
		n = -n
	}
	return n << (64 - width) >> (64 - width)
}

// size returns a length up to most, with each order of magnitude about as likely.
func (s *Source) size(most int) int {
	if n := s.magnitude(17); n <= uint64(most) {
		return int(n)
	}
	return s.Intn(most + 1)
}

// length returns a length that is mostly small and now and then tens of kilobytes.
func (s *Source) length() int {
	switch n := s.Intn(2000); {
	case n < 1400:
		return n % 9
	case n < 1880:
		return s.Intn(36)
	case n < 1997:
		return s.size(300)
	}
	return s.size(70_000)
}

func (s *Source) float() float64 {
	var f float64
	switch s.Intn(7) {
	case 0:
		f = float64(s.Intn(4000)) / pick(s, 1.0, 2, 10, 100, 3)
	case 1:
		f = pick(s, 0, math.Inf(1), math.NaN(), math.MaxFloat64, math.SmallestNonzeroFloat64, math.MaxFloat32, math.SmallestNonzeroFloat32, 0x1p-1022, 0x1p-126)
	case 2:
		f = float64(s.magnitude(64))
	case 3, 4:
		// Beside a power of ten, where printing changes.
		f = math.Float64frombits(math.Float64bits(math.Pow10(s.between(-12, 25))) + s.nudge())
	case 5:
		f = float64(s.between(1, 999)) * math.Pow10(s.between(-30, 30))
	default:
		f = math.Float64frombits(s.bits())
	}
	if s.OneIn(3) {
		return -f
	}
	return f
}

func (s *Source) float32Bits() uint32 {
	if s.OneIn(4) {
		return uint32(s.magnitude(32))
	}
	return math.Float32bits(float32(s.float()))
}

// jsonNumber returns a number in any spelling that JSON allows.
func (s *Source) jsonNumber() string {
	sign := pick(s, "", "", "-")
	switch s.Intn(6) {
	case 0, 1, 2:
		return sign + strconv.FormatUint(s.magnitude(64), 10)
	case 3:
		if f := math.Abs(s.float()); f <= math.MaxFloat64 {
			return sign + strconv.FormatFloat(f, pick[byte](s, 'g', 'e', 'E'), -1, 64)
		}
	}
	text := sign + "0"
	if !s.OneIn(4) {
		text = sign + strconv.Itoa(s.between(1, 9)) + s.digits(s.size(24))
	}
	if s.OneIn(2) {
		text += "." + s.digits(1+s.size(30))
	}
	if s.OneIn(2) {
		text += pick(s, "e", "E") + pick(s, "", "+", "-", "0", "-0") + strconv.Itoa(pick(s, s.Intn(30), s.Intn(400)))
	}
	return text
}

func (s *Source) digits(n int) string {
	out := make([]byte, n)
	for i, same := 0, s.Intn(4); i < n; i++ {
		if out[i] = "09"[same%2]; same >= 2 {
			out[i] = '0' + byte(s.Intn(10))
		}
	}
	return string(out)
}

// appendVarint writes n, padded to as many as most bytes if the payload is overlong.
func (s *Source) appendVarint(dst []byte, n uint64, most int) []byte {
	start := len(dst)
	dst = binary.AppendUvarint(dst, n)
	if s.overlong && s.OneIn(3) {
		return pad(dst, s.between(0, most-(len(dst)-start)))
	}
	return dst
}

// pad lengthens the varint that ends dst.
func pad(dst []byte, extra int) []byte {
	for ; extra > 0; extra-- {
		dst[len(dst)-1] |= 0x80
		dst = append(dst, 0)
	}
	return dst
}

// appendBrokenVarint writes a varint of more than 64 bits.
func (s *Source) appendBrokenVarint(dst []byte) []byte {
	start := len(dst)
	dst = binary.AppendUvarint(dst, s.magnitude(pick(s, 6, 64)))
	if dst = pad(dst, binary.MaxVarintLen64-(len(dst)-start)); s.OneIn(2) {
		dst[len(dst)-1] = byte(pick(s, 2, 3, 0x40, 0x7F))
		return dst
	}
	const pastFloats = 1024/7 + 1 - binary.MaxVarintLen64 // where a digit's weight is infinite
	return pad(dst, pick(s, 1, 1, 2, s.between(1, 160), pastFloats+s.Intn(3)))
}

// endingInVarint returns a copy of head that ends with part of a varint.
func (s *Source) endingInVarint(head []byte) []byte {
	varint := pad(binary.AppendUvarint(nil, s.magnitude(pick(s, 3, 8, 64))), 1)
	return slices.Concat(head, varint[:s.between(1, len(varint)-1)])
}

func zigzag(n int64) uint64 { return uint64(n<<1) ^ uint64(n>>63) }
