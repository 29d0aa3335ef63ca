package franz

import (
	"bytes"
	"encoding/binary"
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
)

// readBatches returns what kgo makes of a batches probe.
func readBatches(p *diff.Probe) (diff.Datum, error) {
	partition := kmsg.FetchResponseTopicPartition{RecordBatches: p.Bytes}
	layout.Aborted(p, func(producer, first int64) {
		partition.AbortedTransactions = append(partition.AbortedTransactions, kmsg.FetchResponseTopicPartitionAbortedTransaction{ProducerID: producer, FirstOffset: first})
	})
	options := kgo.ProcessFetchPartitionOpts{Offset: p.Params["from"], IsolationLevel: kgo.ReadCommitted()}
	fetched, next := kgo.ProcessFetchPartition(options, &partition, inflater{}, nil)
	var rows layout.Rows
	for _, r := range fetched.Records {
		var headers [][]byte
		for _, h := range r.Headers {
			headers = append(headers, append([]byte{}, h.Key...), h.Value)
		}
		rows.Add(r.Offset, r.Timestamp.UnixMilli(), r.Attrs.TimestampType() == 1, r.Key, r.Value, headers)
	}
	return rows.Datum(next), fetched.Err
}

// Written is the value of a write step: the batch that was written, as franz-go
// inflates it. What a compressor emits is its own choice, so only that is left out.
func Written(written []byte) (diff.Datum, error) {
	var batch kmsg.RecordBatch
	if err := batch.ReadFrom(written); err != nil {
		return "", err
	}
	if !isSealed(written) {
		return "", errors.New("its length or CRC is wrong")
	}
	records, err := inflater{}.Decompress(batch.Records, kgo.CompressionCodecType(batch.Attributes&codecBits))
	batch.Records, batch.Length, batch.CRC = records, 0, 0
	return diff.Datum(diff.AppendBytes(nil, batch.AppendTo(nil))), err
}

var decompressor = sync.OnceValue(func() kgo.Decompressor { return kgo.DefaultDecompressor() })

// An inflater is kgo's, except that it does not allocate the gigabytes that damaged data can declare.
type inflater struct{}

func (inflater) Decompress(src []byte, codec kgo.CompressionCodecType) ([]byte, error) {
	// No codec that declares its size gets this much out of a byte, in a batch of the size generated.
	const densest = 1 << 15
	if declaredSize(src, codec)/densest > uint64(len(src)) {
		return nil, errors.New("it declares more than it can hold")
	}
	return decompressor().Decompress(src, codec)
}

func declaredSize(src []byte, codec kgo.CompressionCodecType) (size uint64) {
	const xerialHeader = 16
	var frame zstd.Header
	switch {
	case codec == kgo.CodecZstd && frame.Decode(src) == nil:
		return frame.FrameContentSize
	case codec != kgo.CodecSnappy:
	case !bytes.HasPrefix(src, []byte("\x82SNAPPY")):
		size, _ = binary.Uvarint(src)
	default:
		for at := xerialHeader; at+4 < len(src); at += 4 + int(binary.BigEndian.Uint32(src[at:])) {
			block, _ := binary.Uvarint(src[at+4:])
			size = max(size, block)
		}
	}
	return size
}
