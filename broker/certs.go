package broker

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"time"
)

// An Identity is a self-signed certificate and its key, as PEM. It is valid for
// 127.0.0.1 alone, as a server's or a client's, and whoever trusts it trusts nothing else.
type Identity struct{ Certificate, Key []byte }

// NewIdentity makes an identity.
func NewIdentity(name string) (Identity, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return Identity{}, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.ParseIP(loopback)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return Identity{}, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	return Identity{
		Certificate: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		Key:         pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}),
	}, err
}

// tlsConfig presents own, if it is set, and trusts peer, at either end of a connection.
func tlsConfig(own Identity, peer []byte) (*tls.Config, error) {
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(peer)
	config := &tls.Config{RootCAs: trusted, ClientCAs: trusted}
	if own.Key == nil {
		return config, nil
	}
	pair, err := tls.X509KeyPair(own.Certificate, own.Key)
	config.Certificates = []tls.Certificate{pair}
	return config, err
}
