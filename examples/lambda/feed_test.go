//go:build linux

package examples

import "encoding/binary"

// avroOrder returns an order behind a Confluent frame. The second version has a coupon.
func avroOrder(version byte, id int64, customer string) []byte {
	const placed = 1_760_000_000_000
	b := binary.AppendVarint([]byte{0, 0, 0, 0, version}, id)
	b = binary.AppendVarint(append(binary.AppendVarint(b, int64(len(customer))), customer...), placed)
	if version == 2 {
		b = append(b, "\x02\x08SAVE"...)
	}
	return b
}
