package client

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"
)

const (
	scramUser, scramPassword = "a,b=c", "p,w=\ufb01"
	// In a server's messages, these stand for the client's nonce and for the right signature.
	nonceMark, signatureMark = "NONCE", "SIGNATURE"
	goodChallenge            = "r=" + nonceMark + "x=y,s=c2FsdA==,i=4096"
)

func mac(key []byte, text string) []byte {
	h := hmac.New(sha256.New, key)
	h.Write([]byte(text))
	return h.Sum(nil)
}

// converse plays a server by RFC 5802, whose salt is "salt". It returns what the client sent, and whether the server signed.
func converse(challenge, final string) (sent []string, signed bool, err error) {
	err = scramLogin(ScramSHA256, scramUser, scramPassword, func(message string) (string, error) {
		switch sent = append(sent, message); len(sent) {
		case 1:
			_, nonce, _ := strings.Cut(message, ",r=")
			challenge = strings.ReplaceAll(challenge, nonceMark, nonce)
			return challenge, nil
		case 2:
			salted, err := pbkdf2.Key(sha256.New, scramPassword, []byte("salt"), scramIterations(challenge), sha256.Size)
			unproved := message[:strings.LastIndex(message, ",p=")]
			signature := mac(mac(salted, "Server Key"), strings.TrimPrefix(sent[0], "n,,")+","+challenge+","+unproved)
			signed = strings.Contains(final, signatureMark)
			return strings.ReplaceAll(final, signatureMark, base64.StdEncoding.EncodeToString(signature)), err
		}
		return "", errors.New("a third message")
	})
	return sent, signed, err
}

func TestScramEscapesTheNameAndEchoesTheNonce(t *testing.T) {
	t.Parallel()
	sent, _, err := converse(goodChallenge, "v="+signatureMark)
	if err != nil {
		t.Fatal(err)
	}
	nonce, named := strings.CutPrefix(sent[0], "n,,n=a=2Cb=3Dc,r=")
	if !named || !strings.HasPrefix(sent[1], "c=biws,r="+nonce+"x=y,p=") {
		t.Errorf("sent %q", sent)
	}
}

var dishonestServers = map[string][2]string{
	"no signature":        {goodChallenge, ""},
	"an empty signature":  {goodChallenge, "v="},
	"a wrong signature":   {goodChallenge, "v=" + base64.StdEncoding.EncodeToString(make([]byte, sha256.Size))},
	"an error":            {goodChallenge, "e=\x1b[2Jinvalid-proof"},
	"success at once":     {"", ""},
	"another nonce":       {"r=other,s=c2FsdA==,i=4096", "v=" + signatureMark},
	"too few iterations":  {"r=" + nonceMark + "x,s=c2FsdA==,i=4095", "v=" + signatureMark},
	"hours of iterations": {"r=" + nonceMark + "x,s=c2FsdA==,i=2000000000", "v=" + signatureMark},
}

func TestScramRefusesADishonestServer(t *testing.T) {
	t.Parallel()
	for reason, replies := range dishonestServers {
		if _, _, err := converse(replies[0], replies[1]); err == nil || strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%s: got %q", reason, fmt.Sprint(err))
		}
	}
}

func FuzzScramReplies(f *testing.F) {
	f.Add(goodChallenge, "v="+signatureMark)
	for _, replies := range dishonestServers {
		f.Add(replies[0], replies[1])
	}
	f.Fuzz(func(t *testing.T, challenge, final string) {
		sent, signed, err := converse(challenge, final)
		if err == nil && !signed {
			t.Error("logged in to a server that did not sign")
		}
		if len(sent) > 1 && scramIterations(challenge) < minScramIterations {
			t.Error("sent a proof with too few iterations")
		}
	})
}
