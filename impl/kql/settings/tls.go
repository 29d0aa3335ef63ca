package settings

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

func (s Settings) tls() (config *tls.Config, err error) {
	config = &tls.Config{ServerName: s.Get(ServerName)}
	if config.RootCAs, err = s.roots(); err != nil {
		return nil, fmt.Errorf("the trusted certificates: %w", err)
	}
	if config.Certificates, err = s.identity(); err != nil {
		return nil, fmt.Errorf("the client's certificate: %w", err)
	}
	// Java switches the check of the host's name off with an empty value, and librdkafka with "none".
	if check, set := s.all()[HostCheck]; set && (check == "" || strings.EqualFold(check, "none")) {
		config.InsecureSkipVerify, config.VerifyConnection = true, verifyChain(config.RootCAs)
	}
	return config, nil
}

func verifyChain(roots *x509.CertPool) func(tls.ConnectionState) error {
	return func(state tls.ConnectionState) error {
		intermediates := x509.NewCertPool()
		for _, certificate := range state.PeerCertificates[1:] {
			intermediates.AddCert(certificate)
		}
		_, err := state.PeerCertificates[0].Verify(x509.VerifyOptions{Roots: roots, Intermediates: intermediates})
		return err
	}
}

// roots returns nil for the system's.
func (s Settings) roots() (*x509.CertPool, error) {
	text, err := s.pem(TrustedCertificates, TrustStore, func(store []byte) ([]byte, error) {
		return trustStoreAsPEM(store, s.Get(TrustStorePassword))
	})
	if text == nil || err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no certificate", cmp.Or(s.Get(TrustStore), TrustedCertificates))
	}
	return roots, nil
}

func (s Settings) identity() ([]tls.Certificate, error) {
	convert := func(store []byte) ([]byte, error) {
		return keyStoreAsPEM(store, s.Get(KeyStorePassword), cmp.Or(s.Get(KeyPassword), s.Get(KeyStorePassword)))
	}
	chain, chainErr := s.pem(CertificateChain, KeyStore, convert)
	key, keyErr := s.pem(Key, KeyFile, convert)
	if err := errors.Join(chainErr, keyErr); err != nil || chain == nil && key == nil {
		return nil, err
	}
	if key == nil {
		key = chain
	}
	if strings.Contains(string(key), "ENCRYPTED PRIVATE KEY") || strings.Contains(string(key), "Proc-Type: 4,ENCRYPTED") {
		return nil, errors.New("an encrypted PEM key is not supported: decrypt it with `openssl pkey`, or use a PKCS #12 store")
	}
	certificate, err := tls.X509KeyPair(chain, key)
	return []tls.Certificate{certificate}, err
}

// pem returns the PEM text that one property holds or another names a file of,
// or nil. A file that is not PEM goes through convert.
func (s Settings) pem(inline, file string, convert func([]byte) ([]byte, error)) ([]byte, error) {
	if text := s.Get(inline); text != "" {
		return tidyPEM(text), nil
	}
	path := s.Get(file)
	if path == "" {
		return nil, nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if strings.Contains(string(content), "-----BEGIN ") {
		return tidyPEM(string(content)), nil
	}
	if content, err = convert(content); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}

// tidyPEM puts each marker on a line of its own. A properties file joins a
// value's lines, and an editor may leave a byte order mark before the first.
func tidyPEM(text string) []byte {
	marker := regexp.MustCompile(`\s*(-----(?:BEGIN|END) [^-\n]+-----)\s*`)
	return marker.ReplaceAll([]byte(text), []byte("\n$1\n"))
}
