package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hamba/avro/v2"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kafkaparity/kafkaparity/broker"
)

// The samples. The three topics hold the same orders.
const (
	JSONTopic     = "orders"
	AvroTopic     = "orders-avro"
	ProtobufTopic = "orders-protobuf"
	Group         = "order-processor"

	avroSchema  = `{"type":"record","name":"Order","fields":[{"name":"id","type":"int"},{"name":"item","type":"string"},{"name":"cents","type":"int"}]}` + "\n"
	protoSchema = "syntax = \"proto3\";\npackage shop;\n\nmessage Order {\n  int32 id = 1;\n  string item = 2;\n  int32 cents = 3;\n}\n"
)

// A Playground is a cluster with sample topics, and a folder with what it takes to use them.
type Playground struct {
	*broker.Cluster
	dir string
}

// Up returns a running playground.
func Up(ctx context.Context, options broker.Options) (_ *Playground, err error) {
	options.Listeners = broker.Listeners()
	p := new(Playground)
	if p.Cluster, err = broker.Start(ctx, options); err != nil {
		return nil, err
	}
	if err := p.furnish(ctx); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Properties returns the path of a client's properties file for a listener.
func (p *Playground) Properties(l broker.Listener) string {
	return filepath.Join(p.dir, strings.ToLower(string(l))+".properties")
}

// AvroSchema returns the path of [AvroTopic]'s schema.
func (p *Playground) AvroSchema() string { return filepath.Join(p.dir, "order.avsc") }

// ProtobufSchema returns the path of [ProtobufTopic]'s schema, whose message is shop.Order.
func (p *Playground) ProtobufSchema() string { return filepath.Join(p.dir, "order.proto") }

// Close ends the cluster and removes the folder.
func (p *Playground) Close() error { return errors.Join(p.Cluster.Close(), os.RemoveAll(p.dir)) }

func (p *Playground) furnish(ctx context.Context) (err error) {
	if p.dir, err = os.MkdirTemp("", "kafkaparity-up-"); err != nil {
		return err
	}
	err = errors.Join(os.WriteFile(p.AvroSchema(), []byte(avroSchema), 0o600), os.WriteFile(p.ProtobufSchema(), []byte(protoSchema), 0o600))
	for _, l := range broker.Listeners() {
		if err == nil && (l == broker.Plaintext || p.Fake(l) != nil) {
			err = addSamples(ctx, p.Access(l))
		}
		err = errors.Join(err, broker.WriteProperties(p.Properties(l), p.Access(l).Properties()))
	}
	return err
}

type order struct {
	ID    int    `avro:"id"`
	Item  string `avro:"item"`
	Cents int    `avro:"cents"`
}

func (o order) protobuf() []byte {
	b := protowire.AppendVarint(protowire.AppendTag(nil, 1, protowire.VarintType), uint64(o.ID))
	b = protowire.AppendString(protowire.AppendTag(b, 2, protowire.BytesType), o.Item)
	return protowire.AppendVarint(protowire.AppendTag(b, 3, protowire.VarintType), uint64(o.Cents))
}

func addSamples(ctx context.Context, access broker.Access) error {
	const orders, partitions, processed = 300, 3, 40
	franz, err := access.Franz(append(broker.Brisk(), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil)))...)
	if err != nil {
		return err
	}
	defer franz.Close()
	for _, topic := range []string{JSONTopic, AvroTopic, ProtobufTopic} {
		if err := broker.CreateTopic(ctx, franz, topic, partitions, nil); err != nil {
			return err
		}
	}
	schema, items := avro.MustParse(avroSchema), []string{"kettle", "teapot", "café au lait bowl", "whisk"}
	var records []*kgo.Record
	for i := range orders {
		o := order{ID: i + 1, Item: items[i%len(items)], Cents: 250 + i*37%5000}
		asAvro, err := avro.Marshal(schema, o)
		if err != nil {
			return err
		}
		for topic, value := range map[string][]byte{
			JSONTopic: fmt.Appendf(nil, `{"id":%d,"item":%q,"cents":%d}`, o.ID, o.Item, o.Cents), AvroTopic: asAvro, ProtobufTopic: o.protobuf(),
		} {
			records = append(records, &kgo.Record{
				Topic: topic, Key: fmt.Append(nil, "order-", o.ID), Value: value,
				Timestamp: time.Now().Add(time.Duration(i-orders) * time.Minute), Headers: []kgo.RecordHeader{{Key: "source", Value: []byte("sample")}},
			})
		}
	}
	if err := franz.ProduceSync(ctx, records...).FirstErr(); err != nil {
		return err
	}
	var commits kadm.Offsets
	for partition := range int32(partitions) {
		commits.AddOffset(JSONTopic, partition, processed, -1)
	}
	return kadm.NewClient(franz).CommitAllOffsets(ctx, Group, commits)
}
