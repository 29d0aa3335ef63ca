//go:build live

package main

import (
	"testing"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/check"
	"github.com/kafkaparity/kafkaparity/broker/jvm"
)

func TestLiveTopicsFromTheJavaProducer(t *testing.T) {
	pinned, err := check.PinnedKafka()
	if err != nil {
		t.Fatal(err)
	}
	runTopicScripts(t, clusterWithTopics(t, pinned, func(cluster *broker.Cluster, topic string, messages []jvm.Message) error {
		_, err := cluster.ProduceWithJava(t.Context(), topic, messages)
		return err
	}))
}
