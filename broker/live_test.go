//go:build live

package broker_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/check"
)

// The owner is this test, run again in a process of its own.
func TestLiveKafkaEndsWithAnOwnerThatIsKilled(t *testing.T) {
	const role = "KAFKAPARITY_TEST_OWNER"
	if os.Getenv(role) != "" {
		pinned, err := check.PinnedKafka()
		if err != nil {
			t.Fatal(err)
		}
		c, err := broker.Start(t.Context(), broker.Options{Kafka: pinned})
		if err != nil {
			t.Fatal(err)
		}
		fmt.Println(c.Brokers()[0])
		t.Fatal(<-c.Failed())
	}
	temporary := t.TempDir()
	owner := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	owner.Env = append(os.Environ(), role+"=1", "TMPDIR="+temporary)
	out, err := owner.StdoutPipe()
	if err = errors.Join(err, owner.Start()); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	listening := func(ctx context.Context) bool {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", strings.TrimSpace(line))
		return err == nil && conn.Close() == nil
	}
	if !listening(t.Context()) {
		t.Fatalf("the owner said %q", line)
	}
	_, _ = owner.Process.Kill(), owner.Wait()
	if err := broker.Await(t.Context(), time.Minute, "the broker to end", func(ctx context.Context) error {
		if listening(ctx) {
			return errors.New("it is listening")
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	expectEmpty(t, temporary)
}
