package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A GroupListing names a group. Brokers before Kafka 2.6 give no State.
type GroupListing struct{ Name, State, ProtocolType string }

// A Group is a consumer group, or one of another protocol type such as Connect's.
type Group struct {
	Name, State, ProtocolType, Protocol string
	// Members is empty, as is Protocol, for a group on Kafka 4's new consumer protocol.
	Members []Member
}

// A Member is a client in a group.
type Member struct {
	ID, ClientID, Host string
	// Assigned holds a consumer's partitions, by topic.
	Assigned map[string][]int32
}

// Groups asks every broker for its groups, and sorts them by name.
func (c *Client) Groups(ctx context.Context) (groups []GroupListing, err error) {
	err = c.retry(ctx, func() error {
		cluster, _, err := c.metadata(ctx, []wire.MetadataRequestTopic{})
		if err == nil {
			groups, err = c.listAllGroups(ctx, cluster.Brokers)
		}
		return err
	})
	slices.SortFunc(groups, func(a, b GroupListing) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(groups, func(a, b GroupListing) bool { return a.Name == b.Name }), err
}

func (c *Client) listAllGroups(ctx context.Context, brokers []Broker) ([]GroupListing, error) {
	addresses := c.config.Brokers
	if !c.config.BootstrapOnly {
		addresses = nil
		for _, broker := range brokers {
			addresses = append(addresses, broker.Addr())
		}
	} else if len(addresses) < len(brokers) {
		return nil, fmt.Errorf("cannot list the groups of %d brokers through %d: %s", len(brokers), len(addresses), eachBrokerNeedsAnAddress)
	}
	lists, failures := make([][]GroupListing, len(addresses)), make([]error, len(addresses))
	var asking sync.WaitGroup
	for i, address := range addresses {
		asking.Go(func() {
			failures[i] = c.onAddress(ctx, address, func(conn *Conn) (err error) {
				lists[i], err = listGroups(ctx, conn)
				return err
			})
		})
	}
	asking.Wait()
	if failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil }); len(addresses)-len(failures) < len(brokers) {
		return nil, errors.Join(failures...)
	}
	if reached := len(addresses) - len(failures) - repeats(lists); c.config.BootstrapOnly && reached < len(brokers) {
		// A group that is on the move is listed twice too, but not for long.
		short := fmt.Errorf("the bootstrap servers lead to only %d of %d brokers, so groups would be missed: %s", reached, len(brokers), eachBrokerNeedsAnAddress)
		return nil, errors.Join(append(failures, transient{short})...)
	}
	return slices.Concat(lists...), nil
}

const eachBrokerNeedsAnAddress = "with bootstrap-only routing, each broker needs an address among the bootstrap servers"

// repeats counts the lists that share a group with an earlier one, and so came from the same broker.
func repeats(lists [][]GroupListing) (count int) {
	seen := map[string]bool{}
	for _, list := range lists {
		if slices.ContainsFunc(list, func(g GroupListing) bool { return seen[g.Name] }) {
			count++
		}
		for _, g := range list {
			seen[g.Name] = true
		}
	}
	return count
}

func listGroups(ctx context.Context, conn *Conn) (groups []GroupListing, err error) {
	response, err := do[*wire.ListGroupsResponse](ctx, conn, &wire.ListGroupsRequest{}, nil)
	if err != nil {
		return nil, err
	}
	for _, g := range response.Groups {
		groups = append(groups, GroupListing{g.GroupId, g.GroupState, g.ProtocolType})
	}
	return groups, conn.refusal(wire.ListGroups, response.ErrorCode)
}

// Group describes a group.
func (c *Client) Group(ctx context.Context, name string) (group Group, err error) {
	err = c.retry(ctx, func() error {
		return c.onCoordinator(ctx, name, func(conn *Conn) (err error) {
			group, err = describeGroup(ctx, conn, name)
			return err
		})
	})
	return group, err
}

func describeGroup(ctx context.Context, conn *Conn, name string) (Group, error) {
	response, err := do[*wire.DescribeGroupsResponse](ctx, conn, &wire.DescribeGroupsRequest{Groups: []string{name}}, nil)
	if err != nil {
		return Group{}, err
	}
	if len(response.Groups) != 1 {
		return Group{}, groupRefused(conn, wire.DescribeGroups, name, errUnanswered)
	}
	described := response.Groups[0]
	if described.ErrorCode == wire.GroupIdNotFound || described.ErrorCode == 0 && described.GroupState == "Dead" {
		return listedGroup(ctx, conn, name)
	}
	if described.ErrorCode != 0 {
		return Group{}, groupRefused(conn, wire.DescribeGroups, name, described.ErrorCode)
	}
	group := Group{Name: name, State: described.GroupState, ProtocolType: described.ProtocolType, Protocol: described.ProtocolData}
	for _, m := range described.Members {
		member := Member{ID: m.MemberId, ClientID: m.ClientId, Host: m.ClientHost}
		if group.ProtocolType == "consumer" && len(m.MemberAssignment) > 0 {
			if member.Assigned, err = wire.AssignedPartitions(m.MemberAssignment); err != nil {
				return Group{}, groupRefused(conn, wire.DescribeGroups, name, err)
			}
		}
		group.Members = append(group.Members, member)
	}
	return group, nil
}

// listedGroup is for a group that DescribeGroups calls dead, as it does any on the new consumer protocol.
func listedGroup(ctx context.Context, conn *Conn, name string) (Group, error) {
	listed, err := listGroups(ctx, conn)
	if err != nil {
		return Group{}, err
	}
	for _, g := range listed {
		if g.Name == name && g.State != "Dead" {
			return Group{Name: name, State: g.State, ProtocolType: g.ProtocolType}, nil
		}
	}
	return Group{}, &UnknownGroupError{name}
}

func groupRefused(conn *Conn, key wire.Key, group string, err error) error {
	return conn.refused(key, fmt.Errorf("group %q: %w", group, err))
}

// onCoordinator makes one attempt.
func (c *Client) onCoordinator(ctx context.Context, group string, use func(*Conn) error) error {
	var found wire.Coordinator
	err := c.onAnyBroker(ctx, func(conn *Conn) error {
		// Each version writes one of the two forms.
		r, err := do[*wire.FindCoordinatorResponse](ctx, conn, &wire.FindCoordinatorRequest{Key: group, CoordinatorKeys: []string{group}}, nil)
		if err != nil {
			return err
		}
		found = wire.Coordinator{NodeId: r.NodeId, Host: r.Host, Port: r.Port, ErrorCode: r.ErrorCode}
		if len(r.Coordinators) > 0 {
			found = r.Coordinators[0]
		}
		if found.ErrorCode != 0 || found.Host == "" {
			return groupRefused(conn, wire.FindCoordinator, group, cmp.Or(found.ErrorCode, wire.CoordinatorNotAvailable))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return c.onBroker(ctx, Broker{ID: found.NodeId, Host: found.Host, Port: found.Port}, use)
}
