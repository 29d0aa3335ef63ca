package kql

import (
	"context"
	"strconv"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// Columns implements [Statement].
func (s Show) Columns() []Column {
	switch s {
	case ShowTopics:
		return []Column{{"topic", Text, false}, {"partitions", Int, false}, {"replication_factor", Int, false}, {"internal", Bool, false}}
	case ShowBrokers:
		return []Column{{"node_id", Int, false}, {"host", Text, false}, {"port", Int, false}, {"rack", Text, true}, {"controller", Bool, false}}
	case ShowGroups:
		return []Column{{"group", Text, false}, {"state", Text, true}, {"protocol_type", Text, false}}
	default:
		return []Column{{"property", Text, false}, {"value", Text, false}}
	}
}

func (s Show) run(ctx context.Context, c *client.Client) (*Rows, error) {
	switch s {
	case ShowTopics:
		topics, err := c.Topics(ctx)
		return tabulate(topics, topicRow), err
	case ShowBrokers:
		cluster, err := c.Cluster(ctx)
		return tabulate(cluster.Brokers, func(b client.Broker) []Cell { return brokerRow(b, cluster.Controller) }), err
	case ShowGroups:
		groups, err := c.Groups(ctx)
		return tabulate(groups, groupRow), err
	default:
		return showCluster(ctx, c)
	}
}

func tabulate[T any](items []T, row func(T) []Cell) *Rows {
	rows := &Rows{table: make([][]Cell, len(items))}
	for i, item := range items {
		rows.table[i] = row(item)
	}
	return rows
}

func topicRow(t client.Topic) []Cell {
	// The least, since a partition that is being moved has its old replicas and its new.
	var replicas int
	for i, p := range t.Partitions {
		if i == 0 || len(p.Replicas) < replicas {
			replicas = len(p.Replicas)
		}
	}
	return []Cell{textCell(t.Name), intCell(len(t.Partitions)), intCell(replicas), boolCell(t.Internal)}
}

func brokerRow(b client.Broker, controller int32) []Cell {
	var rack Cell
	if b.Rack != nil {
		rack = textCell(*b.Rack)
	}
	return []Cell{intCell(b.ID), textCell(b.Host), intCell(b.Port), rack, boolCell(b.ID == controller)}
}

func groupRow(g client.GroupListing) []Cell {
	var state Cell // which old brokers do not list
	if g.State != "" {
		state = textCell(g.State)
	}
	return []Cell{textCell(g.Name), state, textCell(g.ProtocolType)}
}

func showCluster(ctx context.Context, c *client.Client) (*Rows, error) {
	cluster, err := c.Cluster(ctx)
	if err != nil {
		return nil, err
	}
	topics, err := c.Topics(ctx)
	if err != nil {
		return nil, err
	}
	partitions := 0
	for _, t := range topics {
		partitions += len(t.Partitions)
	}
	return tabulate([][2]string{
		{"cluster_id", cluster.ID},
		{"controller", strconv.Itoa(int(cluster.Controller))},
		{"brokers", strconv.Itoa(len(cluster.Brokers))},
		{"topics", strconv.Itoa(len(topics))},
		{"partitions", strconv.Itoa(partitions)},
	}, func(p [2]string) []Cell { return []Cell{textCell(p[0]), textCell(p[1])} }), nil
}
