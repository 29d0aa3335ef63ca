package jvm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

// A Client is Kafka's Java client, in a process of its own. It is safe for concurrent use.
type Client struct {
	stop context.CancelFunc
	// ended is closed once the process is gone, and death then says why.
	ended chan struct{}
	death error

	writing sync.Mutex
	calls   *json.Encoder

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan reply
}

// A Call is one thing for the Java client to do. Driver.java says which fields each Op reads.
type Call struct {
	Op string `json:"op"`
	// Config holds Kafka's client properties.
	Config map[string]string `json:"config"`
	// Name is a topic's or a group's.
	Name      string    `json:"name"`
	Partition int32     `json:"partition"`
	Start     int64     `json:"start"`
	End       int64     `json:"end"`
	Messages  []Message `json:"messages"`
}

// A Message is what a producer is given, or a consumer gives. A nil key or value is null.
type Message struct {
	// Partition, if nil, is left to the partitioner.
	Partition *int32 `json:"partition"`
	Offset    int64  `json:"offset"`
	// Timestamp is in milliseconds since the epoch. A producer takes zero for now.
	Timestamp     int64    `json:"timestamp"`
	LogAppendTime bool     `json:"logAppendTime"`
	Key           []byte   `json:"key"`
	Value         []byte   `json:"value"`
	Headers       []Header `json:"headers"`
}

// A Header is one of a message's headers.
type Header struct {
	Key   string `json:"key"`
	Value []byte `json:"value"`
}

// A Place is an offset in a partition.
type Place struct {
	Partition int32 `json:"partition"`
	Offset    int64 `json:"offset"`
}

// An Error is an exception that the Java client threw.
type Error struct {
	// Code is the name of Kafka's error code, "TLS" for a failed handshake, or empty.
	Code    string
	Message string
}

func (e *Error) Error() string { return "the Java client: " + e.Message }

type reply struct {
	ID     int
	Result json.RawMessage
	Error  *Error
}

// StartClient starts the release's Java client. It runs until Close, or until this program ends.
func (r *Release) StartClient() (_ *Client, err error) {
	dir, err := os.MkdirTemp("", "kafkaparity-client-")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	command, log := r.Command(ctx, dir, "Driver"), new(bytes.Buffer)
	command.Stderr = log
	stdin, inErr := command.StdinPipe()
	stdout, outErr := command.StdoutPipe()
	if err = errors.Join(inErr, outErr); err == nil {
		err = command.Start()
	}
	if err != nil {
		stop()
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	c := &Client{stop: stop, ended: make(chan struct{}), calls: json.NewEncoder(stdin), waiting: map[int]chan reply{}}
	go func() {
		defer close(c.ended)
		err := c.deliver(stdout)
		stop()
		c.death = fmt.Errorf("the Java client ended: %w\n%s", errors.Join(err, command.Wait(), os.RemoveAll(dir)), Tail(log.Bytes()))
	}()
	return c, nil
}

func (c *Client) deliver(replies io.Reader) error {
	for decoder := json.NewDecoder(replies); ; {
		var r reply
		if err := decoder.Decode(&r); err != nil {
			return err
		}
		c.mu.Lock()
		if waiting := c.waiting[r.ID]; waiting != nil {
			waiting <- r
			delete(c.waiting, r.ID)
		}
		c.mu.Unlock()
	}
}

// Do makes a call, and reads its JSON result into result.
func (c *Client) Do(ctx context.Context, call Call, result any) error {
	replied := make(chan reply, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = replied
	c.mu.Unlock()

	c.writing.Lock()
	err := c.calls.Encode(struct {
		ID int `json:"id"`
		Call
	}{id, call})
	c.writing.Unlock()
	if err != nil {
		c.stop()
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-c.ended:
		return c.death
	case r := <-replied:
		if r.Error != nil {
			return r.Error
		}
		return json.Unmarshal(r.Result, result)
	}
}

// Produce has Kafka's producer write messages, and returns where each went.
func (c *Client) Produce(ctx context.Context, config map[string]string, topic string, messages []Message) (places []Place, err error) {
	err = c.Do(ctx, Call{Op: "produce", Config: config, Name: topic, Messages: messages}, &places)
	return places, err
}

// Close ends the process and removes its files.
func (c *Client) Close() {
	c.stop()
	<-c.ended
}
