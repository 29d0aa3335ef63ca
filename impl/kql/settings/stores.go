package settings

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"software.sslmate.com/src/go-pkcs12"
)

// A store's content says whether it is JKS or PKCS #12. Its stated type does not:
// Kafka's default is JKS, and keytool has written PKCS #12 since Java 9.
func isJKS(store []byte) bool { return bytes.HasPrefix(store, []byte{0xfe, 0xed, 0xfe, 0xed}) }

func loadJKS(store []byte, password string) (keystore.KeyStore, error) {
	jks := keystore.New(keystore.WithOrderedAliases())
	if err := jks.Load(bytes.NewReader(store), []byte(password)); err != nil {
		return jks, fmt.Errorf("cannot open this JKS store; is its password right? %w", err)
	}
	return jks, nil
}

func notPKCS12(err error) error {
	if errors.Is(err, pkcs12.ErrIncorrectPassword) {
		return err
	}
	return fmt.Errorf("it is not PEM or JKS, and as PKCS #12: %w", err)
}

func appendPEM(dst []byte, kind string, der []byte) []byte {
	return append(dst, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})...)
}

func appendCertificates(dst []byte, certificates ...*x509.Certificate) []byte {
	for _, certificate := range certificates {
		dst = appendPEM(dst, "CERTIFICATE", certificate.Raw)
	}
	return dst
}

// trustStoreAsPEM never returns nil for an empty store, which would mean the system's roots.
func trustStoreAsPEM(store []byte, password string) ([]byte, error) {
	text := []byte{}
	if !isJKS(store) {
		certificates, err := pkcs12.DecodeTrustStore(store, password)
		if err != nil {
			return nil, notPKCS12(err)
		}
		return appendCertificates(text, certificates...), nil
	}
	jks, err := loadJKS(store, password)
	for _, alias := range jks.Aliases() {
		if entry, err := jks.GetTrustedCertificateEntry(alias); err == nil {
			text = appendPEM(text, "CERTIFICATE", entry.Certificate.Content)
		}
	}
	return text, err
}

func keyStoreAsPEM(store []byte, storePassword, keyPassword string) ([]byte, error) {
	if !isJKS(store) {
		key, leaf, issuers, err := pkcs12.DecodeChain(store, storePassword)
		if err != nil {
			return nil, notPKCS12(err)
		}
		der, err := x509.MarshalPKCS8PrivateKey(key)
		return appendPEM(appendCertificates(appendCertificates(nil, leaf), issuers...), "PRIVATE KEY", der), err
	}
	jks, err := loadJKS(store, storePassword)
	if err != nil {
		return nil, err
	}
	for _, alias := range jks.Aliases() {
		if !jks.IsPrivateKeyEntry(alias) {
			continue
		}
		entry, err := jks.GetPrivateKeyEntry(alias, []byte(keyPassword))
		if err != nil {
			return nil, fmt.Errorf("cannot open the key %q; is %s right? %w", alias, KeyPassword, err)
		}
		text := appendPEM(nil, "PRIVATE KEY", entry.PrivateKey)
		for _, certificate := range entry.CertificateChain {
			text = appendPEM(text, "CERTIFICATE", certificate.Content)
		}
		return text, nil
	}
	return nil, errors.New("it holds no private key")
}
