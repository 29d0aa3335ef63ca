package kql

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Parse reads one statement, and fails with an [*Error].
//
// Each ? takes the next of args, which is only ever a value and never syntax: a
// string or []byte for a name or payload, nil for NULL, an integer for a number,
// and a [time.Time] too after TIME.
func Parse(text string, args ...any) (Statement, error) {
	if len(text) > MaxStatementBytes {
		return nil, place("").errorf("the statement is longer than the limit of %d bytes", MaxStatementBytes)
	}
	p := parser{text: strings.TrimPrefix(text, "\uFEFF"), args: args}
	p.take()
	statement := p.statement()
	p.accept(";")
	if p.ahead.kind != endToken {
		p.unexpected(p.ahead, "the end of the statement")
	}
	if len(p.args) > 0 {
		p.fail(p.ahead.at, "there are more arguments (%d) than placeholders (%d)", len(args), len(args)-len(p.args))
	}
	if p.err != nil {
		return nil, p.err
	}
	return statement, nil
}

// A parser keeps its first error, and reads only the end of the statement after it.
type parser struct {
	lexer
	ahead   token
	args    []any
	clauses []string
	err     *Error
}

func (p *parser) fail(at place, format string, args ...any) {
	if p.err == nil {
		p.err = at.errorf(format, args...)
	}
	p.ahead = token{}
}

func (p *parser) take() token {
	taken := p.ahead
	if p.err != nil {
		return token{}
	}
	p.ahead, p.err = p.next()
	switch {
	case p.ahead.kind != placeholderToken:
	case len(p.args) == 0:
		p.fail(p.ahead.at, "this ? has no argument")
	default:
		p.ahead.arg, p.args = p.args[0], p.args[1:]
	}
	return taken
}

func (p *parser) accept(keyword string) bool {
	found := p.ahead.keyword() == keyword
	if found {
		p.take()
	}
	return found
}

// expect takes one of the keywords.
func (p *parser) expect(keywords ...string) string {
	if slices.Contains(keywords, p.ahead.keyword()) {
		return p.take().keyword()
	}
	p.unexpected(p.ahead, oneOf(keywords))
	return ""
}

func oneOf(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

func (p *parser) unexpected(t token, want string) {
	if reason := refusal(t.keyword()); reason != "" {
		p.fail(t.at, "there is no %s: %s", t.keyword(), reason)
	}
	p.fail(t.at, "expected %s, found %s", want, t)
}

// refusal says why KafkaQL lacks one of SQL's words.
func refusal(keyword string) string {
	switch keyword {
	case "UPDATE":
		return "a topic is a log, and its messages never change; PRODUCE a new one with the same key"
	case "DELETE", "TRUNCATE":
		return "a topic is a log, and only retention and compaction remove messages; PRODUCE with VALUE NULL writes a tombstone"
	case "ORDER", "SORT":
		return "a log cannot be sorted without reading all of it; rows keep offset order, and partitions are merged by timestamp"
	case "WHERE":
		return "a broker cannot filter; narrow the read with FROM and PARTITION"
	case "INSERT":
		return "PRODUCE INTO writes a message"
	case "CREATE", "ALTER", "DROP":
		return "KafkaQL does not administer topics"
	}
	return ""
}

func (p *parser) statement() Statement {
	switch p.expect("CONSUME", "SELECT", "PRODUCE", "SHOW", "DESCRIBE") {
	case "SELECT":
		if !p.accept("*") {
			p.fail(p.ahead.at, "expected *, found %s: SELECT gives every column", p.ahead)
		}
		p.expect("FROM")
		return p.consume()
	case "CONSUME":
		return p.consume()
	case "PRODUCE":
		p.expect("INTO")
		return p.produce()
	case "SHOW":
		return Show(p.expect("TOPICS", "BROKERS", "GROUPS", "CLUSTER"))
	}
	if p.expect("TOPIC", "GROUP") == "TOPIC" {
		return &DescribeTopic{p.name("a topic")}
	}
	return &DescribeGroup{p.name("a group")}
}

// clause takes the keyword of the next clause, or returns "" if there are no more.
func (p *parser) clause(keywords ...string) string {
	t := p.ahead
	if t.kind == endToken || t.keyword() == ";" {
		return ""
	}
	if slices.Contains(p.clauses, t.keyword()) {
		p.fail(t.at, "%s is given twice", t.keyword())
	}
	keyword := p.expect(keywords...)
	if keyword != "HEADER" {
		p.clauses = append(p.clauses, keyword)
	}
	return keyword
}

func (p *parser) consume() *Consume {
	c := &Consume{Topic: p.name("a topic"), From: Newest, Limit: DefaultLimit}
	for {
		switch p.clause("FROM", "PARTITION", "LIMIT", "SKIP") {
		case "FROM":
			p.origin(c)
		case "PARTITION":
			p.partitions(func(partition Partition) { c.Partitions = append(c.Partitions, partition) })
		case "LIMIT":
			if c.Limit = All; !p.accept("ALL") {
				c.Limit = p.integer("LIMIT", 1, MaxRows)
			}
		case "SKIP":
			c.Skip = p.integer("SKIP", 0, MaxRows)
		default:
			return c
		}
	}
}

func (p *parser) origin(c *Consume) {
	switch c.From = Origin(p.expect("NEWEST", "OLDEST", "OFFSET", "TIME", "ANCHOR", "TAIL")); c.From {
	case AtOffset:
		c.At = p.integer("an offset", 0, math.MaxInt64)
	case AtTime:
		c.At = p.time()
	case AtAnchor, Tail:
		p.partitions(func(partition Partition) {
			p.expect(":")
			c.Anchors = append(c.Anchors, Anchor{partition, p.integer("an offset", 0, math.MaxInt64)})
		})
	default:
	}
}

// partitions reads a list in parentheses, or one item without. Each item starts
// with a partition, and rest reads what follows it.
func (p *parser) partitions(rest func(Partition)) {
	if !p.accept("(") {
		rest(p.partition())
		return
	}
	seen := map[int32]bool{}
	for more := true; more; more = p.expect(",", ")") == "," {
		partition := p.partition()
		if seen[partition.ID] {
			p.fail(partition.at, "partition %d is given twice", partition.ID)
		}
		seen[partition.ID] = true
		rest(partition)
	}
}

func (p *parser) partition() Partition {
	at := p.ahead.at
	return Partition{int32(p.integer("a partition", 0, math.MaxInt32)), at}
}

func (p *parser) produce() *Produce {
	s := &Produce{Topic: p.name("a topic")}
	for {
		switch p.clause("KEY", "VALUE", "HEADER", "PARTITION") {
		case "KEY":
			s.Key = p.payload("a key")
		case "VALUE":
			s.Value = p.payload("a value")
		case "HEADER":
			s.Headers = append(s.Headers, Header{Key: []byte(p.string("a header's name")), Value: p.payload("a header's value")})
		case "PARTITION":
			p.partitions(func(partition Partition) {
				if s.Partition = cmp.Or(s.Partition, &partition); s.Partition.ID != partition.ID {
					p.fail(partition.at, "a message goes to one partition")
				}
			})
		default:
			// A tombstone deletes its key from a compacted topic, so it is never implied.
			if !slices.Contains(p.clauses, "VALUE") {
				p.fail(p.ahead.at, "PRODUCE needs a VALUE; VALUE NULL writes a tombstone")
			}
			return s
		}
	}
}
