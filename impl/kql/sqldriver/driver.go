// Package sqldriver is a database/sql driver for KafkaQL, registered as "kafkaql".
//
// A data source name is the brokers, then any client properties that package
// settings reads, as a URL's query:
//
//	b1:9093,b2:9093?security.protocol=SSL&ssl.truststore.location=ca.pem
//
// A column scans as int64, bool, time.Time, string or []byte, and the headers
// column into [kql.Headers] too. A placeholder is ?. There are no transactions.
package sqldriver

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/kql/settings"
)

func init() { sql.Register("kafkaql", kafkaDriver{}) }

// OpenDB returns a database that runs statements on c, which stays the caller's to close.
func OpenDB(c *client.Client) *sql.DB { return sql.OpenDB(connector{c}) }

type kafkaDriver struct{}

// OpenConnector gives the connections of one database one client, which has a pool of its own.
func (kafkaDriver) OpenConnector(dsn string) (driver.Connector, error) {
	c, err := newClient(dsn)
	if err != nil {
		return nil, err
	}
	return owningConnector{connector{c}}, nil
}

func (kafkaDriver) Open(dsn string) (driver.Conn, error) {
	c, err := newClient(dsn)
	if err != nil {
		return nil, err
	}
	return conn{client: c, owned: true}, nil
}

// newClient quotes no value in an error, since any might be part of a password.
func newClient(dsn string) (*client.Client, error) {
	brokers, query, _ := strings.Cut(dsn, "?")
	properties, err := url.ParseQuery(query)
	if err != nil {
		return nil, errors.New("kafkaql: the properties after ? are not a URL's query: escape their values with url.QueryEscape")
	}
	if swallowsPassword(settings.Brokers, brokers) {
		return nil, errSeparator
	}
	var s settings.Settings
	s.Set(settings.Brokers, brokers)
	// Sorted, because one property can replace another.
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if !settings.Known(name) {
			return nil, errors.New("kafkaql: a property after ? is not one that package settings lists, or a value has an unescaped &")
		}
		text := properties[name][len(properties[name])-1]
		if swallowsPassword(name, text) {
			return nil, errSeparator
		}
		s.Set(name, text)
	}
	config, err := s.Config()
	if err != nil {
		return nil, fmt.Errorf("kafkaql: %w", err)
	}
	return client.New(config)
}

var errSeparator = errors.New("kafkaql: a password has run into another value: put ? after the brokers, and & between properties")

// swallowsPassword reports whether a wrong separator left a password in a value that a later error would quote.
func swallowsPassword(name, text string) bool {
	name = strings.ToLower(name)
	secret := name == settings.JAAS || strings.HasSuffix(name, ".password")
	return !secret && strings.Contains(strings.ToLower(text), "password=")
}

type connector struct{ client *client.Client }

func (c connector) Connect(context.Context) (driver.Conn, error) { return conn{client: c.client}, nil }
func (connector) Driver() driver.Driver                          { return kafkaDriver{} }

type owningConnector struct{ connector }

// Close is called when the database is closed.
func (c owningConnector) Close() error { return c.client.Close() }
