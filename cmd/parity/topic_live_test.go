//go:build live

package main

import (
	"testing"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/jvm"
)

func TestLiveTopicsFromTheJavaProducer(t *testing.T) {
	runTopicScripts(t, clusterWithTopics(t, "4.3.1", func(cluster *broker.Cluster, topic string, messages []jvm.Message) error {
		_, err := cluster.ProduceWithJava(t.Context(), topic, messages)
		return err
	}))
}
