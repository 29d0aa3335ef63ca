package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xdg-go/scram"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// Kafka stores 4,096 to 16,384 iterations. Hashing cannot be cancelled, so a server must not ask for hours of it.
const minScramIterations, maxScramIterations = 4096, 100_000

func (c *Conn) authenticate(ctx context.Context) error {
	if err := c.proposeMechanism(ctx); err != nil {
		return err
	}
	user, password, started := c.config.Username, c.config.Password.reveal(), time.Now()
	send := func(message string) (string, error) {
		response, err := do[*wire.SaslAuthenticateResponse](ctx, c, &wire.SaslAuthenticateRequest{AuthBytes: []byte(message)}, nil)
		if err != nil {
			hint(err, ErrHungUp, "the user name or password may be wrong")
			return "", err
		}
		if response.ErrorCode != 0 {
			if response.ErrorMessage != nil && strings.Contains(*response.ErrorMessage, password) {
				response.ErrorMessage = nil
			}
			return "", withMessage(response.ErrorCode, response.ErrorMessage)
		}
		if lifetime := min(response.SessionLifetimeMs, 1<<40); lifetime > 0 {
			c.expires = started.Add(time.Duration(lifetime) * time.Millisecond / 10 * 8)
		}
		return string(response.AuthBytes), nil
	}
	var err error
	if c.config.Mechanism == Plain {
		_, err = send("\x00" + user + "\x00" + password)
	} else {
		err = scramLogin(c.config.Mechanism, user, password, send)
	}
	if _, inTransit := errors.AsType[*BrokerError](err); err == nil || inTransit {
		return err
	}
	return c.fail(string(c.config.Mechanism), fmt.Errorf("%w for user %q: %w", ErrAuthentication, user, err))
}

func (c *Conn) proposeMechanism(ctx context.Context) error {
	response, err := do[*wire.SaslHandshakeResponse](ctx, c, &wire.SaslHandshakeRequest{Mechanism: string(c.config.Mechanism)}, nil)
	if err != nil || response.ErrorCode == 0 {
		return err
	}
	failure := c.fail(wire.SaslHandshake.String(), fmt.Errorf("%w: %w", ErrAuthentication, response.ErrorCode))
	switch offered := response.Mechanisms; {
	case response.ErrorCode == wire.IllegalSaslState || len(offered) == 0:
		failure.Hint = "the listener may not use SASL, or not " + string(c.config.Mechanism)
	case slices.ContainsFunc(offered, func(m string) bool { return Mechanism(m).supported() }):
		failure.Hint = fmt.Sprintf("the listener accepts %q, not %s", offered, c.config.Mechanism)
	default:
		failure.Hint = fmt.Sprintf("the listener accepts only %q, which is not supported: use one with %s", offered, supportedMechanisms)
	}
	return failure
}

// scramLogin succeeds only if the server proves that it knows the password too.
func scramLogin(mechanism Mechanism, user, password string, send func(string) (string, error)) error {
	hash := scram.SHA256
	if mechanism == ScramSHA512 {
		hash = scram.SHA512
	}
	client, err := hash.NewClientUnprepped(user, password, "") // Kafka applies no SASLprep
	if err != nil {
		return err
	}
	conversation := client.WithMinIterations(minScramIterations).NewConversation()
	for challenge := ""; ; {
		if n := scramIterations(challenge); n > maxScramIterations {
			return fmt.Errorf("the server asks for %d iterations, above the limit of %d", n, maxScramIterations)
		}
		message, err := conversation.Step(challenge)
		if err != nil {
			return fmt.Errorf("the server's reply was refused: %.200q", err.Error()) // it may hold the server's bytes
		}
		if conversation.Valid() {
			return nil
		}
		if challenge, err = send(message); err != nil {
			return err
		}
	}
}

// scramIterations returns the count in a server's first message: r=NONCE,s=SALT,i=COUNT.
func scramIterations(challenge string) (n int) {
	if fields := strings.SplitN(challenge, ",", 4); len(fields) > 2 {
		n, _ = strconv.Atoi(strings.TrimPrefix(fields[2], "i="))
	}
	return n
}
