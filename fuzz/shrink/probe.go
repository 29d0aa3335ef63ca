package shrink

import (
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
	"github.com/kafkaparity/kafkaparity/reference/franz"
)

func withProbe(c *diff.Case, change func(*diff.Probe)) *diff.Case {
	probe := *c.Probe
	probe.Params = maps.Clone(probe.Params)
	change(&probe)
	return edit(c, func(c *diff.Case) { c.Probe = &probe })
}

func simplerProbe(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		offer := func(b []byte) bool { return yield(withProbe(c, func(p *diff.Probe) { p.Bytes = b })) }
		switch c.Probe.Op {
		case layout.Write: // it is asked only of batches that are whole
		case layout.Batches:
			_ = simplerFetch(c, yield) && simplerBatches(c.Probe.Bytes, offer)
		default:
			simplerBytes(c.Probe.Bytes, offer)
		}
	}
}

// simplerFetch offers a fetch from the start, and one without its last aborted transaction.
func simplerFetch(c *diff.Case, offer func(*diff.Case) bool) bool {
	count := 0
	layout.Aborted(c.Probe, func(int64, int64) { count++ })
	return offer(withProbe(c, func(p *diff.Probe) { delete(p.Params, "from") })) && offer(withProbe(c, func(p *diff.Probe) {
		delete(p.Params, "aborted"+strconv.Itoa(count-1))
		delete(p.Params, "producer"+strconv.Itoa(count-1))
	}))
}

// simplerBatches offers fewer batches, and then each with less in it, sealed again.
func simplerBatches(fetched []byte, offer func([]byte) bool) bool {
	batches, rest := franz.Split(fetched)
	batches = append(batches, rest)
	for from, to := range gaps(len(batches)) {
		if !offer(slices.Concat(without(batches, from, to)...)) {
			return false
		}
	}
	for i, batch := range batches[:len(batches)-1] {
		replace := func(simpler []byte) bool {
			return offer(slices.Concat(slices.Replace(slices.Clone(batches), i, i+1, franz.Seal(simpler))...))
		}
		if !simplerRecords(batch, replace) || !simplerBytes(batch, replace) {
			return false
		}
	}
	return simplerBytes(fetched, offer)
}

func simplerRecords(batch []byte, offer func([]byte) bool) bool {
	if len(batch) < franz.HeaderSize {
		return true
	}
	var records [][]byte
	for rest := batch[franz.HeaderSize:]; len(rest) > 0; {
		length, size := binary.Varint(rest)
		if size += int(length); length <= 0 || size > len(rest) {
			size = len(rest)
		}
		records, rest = append(records, rest[:size]), rest[size:]
	}
	header, count := batch[:franz.HeaderSize-4], binary.BigEndian.Uint32(batch[franz.HeaderSize-4:])
	for from, to := range gaps(len(records)) {
		if !offer(slices.Concat(header, binary.BigEndian.AppendUint32(nil, count-uint32(to-from)), slices.Concat(without(records, from, to)...))) {
			return false
		}
	}
	for i, record := range records {
		if !simplerRecord(record, func(simpler []byte) bool {
			return offer(slices.Concat(batch[:franz.HeaderSize], slices.Concat(slices.Replace(slices.Clone(records), i, i+1, simpler)...)))
		}) {
			return false
		}
	}
	return true
}

func simplerRecord(encoded []byte, offer func([]byte) bool) bool {
	var record kmsg.Record
	if record.ReadFrom(encoded) != nil {
		return true
	}
	with := func(change func(*kmsg.Record)) bool {
		simpler := record
		simpler.Length = 0
		change(&simpler)
		body := simpler.AppendTo(nil)[1:]
		return len(body) >= int(record.Length) || offer(append(binary.AppendVarint(nil, int64(len(body))), body...))
	}
	for from, to := range gaps(len(record.Headers)) {
		if !with(func(r *kmsg.Record) { r.Headers = without(r.Headers, from, to) }) {
			return false
		}
	}
	return with(func(r *kmsg.Record) { r.TimestampDelta, r.TimestampDelta64 = 0, 0 }) &&
		simplerBytes(record.Key, func(b []byte) bool { return with(func(r *kmsg.Record) { r.Key = b }) }) &&
		simplerBytes(record.Value, func(b []byte) bool { return with(func(r *kmsg.Record) { r.Value = b }) })
}
