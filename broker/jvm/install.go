// Package jvm installs a release of Apache Kafka from Maven, and runs its
// programs: the broker, and the Java client behind a small driver.
package jvm

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

//go:embed pom.xml *.java
var sources embed.FS

// A Release is one version of Kafka, installed.
type Release struct {
	Version string
	dir     string
	java    string
}

var releaseName = regexp.MustCompile(`^\d+\.\d+\.\d+(-[A-Za-z0-9]+)*$`)

// CheckVersion returns an error unless version could name a release.
func CheckVersion(version string) error {
	if !releaseName.MatchString(version) {
		return fmt.Errorf("%q is not a Kafka version: want one such as 4.3.1", version)
	}
	return nil
}

// Install returns a release from the user's cache. If it is not there, Install
// calls announce and runs Maven.
//
// The folder appears whole or not at all, and runs that start together install once.
func Install(ctx context.Context, version string, announce func(dir string)) (*Release, error) {
	if err := CheckVersion(version); err != nil {
		return nil, err
	}
	java, err := exec.LookPath("java")
	if err != nil {
		return nil, fmt.Errorf("running Kafka %s needs a JDK, 25 or later: %w", version, err)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	r := &Release{Version: version, java: java, dir: filepath.Join(cache, "kafkaparity", "kafka-"+version+"-"+sourcesDigest())}
	if r.installed() {
		return r, nil
	}
	if err := r.install(ctx, announce); err != nil {
		return nil, fmt.Errorf("installing Kafka %s: %w", version, err)
	}
	return r, nil
}

func sourcesDigest() string {
	hash := sha256.New()
	names, _ := fs.Glob(sources, "*") // embedded files always read
	for _, name := range names {
		text, _ := sources.ReadFile(name)
		hash.Write(text)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:4])
}

// ClientJar returns the path of the jar that holds the Java client, and the JSON that defines each message.
func (r *Release) ClientJar() string {
	return filepath.Join(r.dir, "lib", "kafka-clients-"+r.Version+".jar")
}

func (r *Release) installed() bool {
	_, err := os.Stat(r.ClientJar())
	return err == nil
}

func (r *Release) install(ctx context.Context, announce func(string)) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	mvn, err := exec.LookPath("mvn")
	if err != nil {
		return fmt.Errorf("it needs Maven: %w", err)
	}
	if err := os.MkdirAll(filepath.Dir(r.dir), 0o750); err != nil {
		return err
	}
	lock := flock.New(r.dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if r.installed() {
		return nil
	}
	announce(r.dir)
	staged := *r
	staged.dir += ".partial"
	// What a killed run or a cache cleaner left is of no use.
	if err := errors.Join(os.RemoveAll(r.dir), os.RemoveAll(staged.dir), os.CopyFS(staged.dir, sources)); err != nil {
		return err
	}
	defer os.RemoveAll(staged.dir)
	maven := exec.CommandContext(ctx, mvn, "--batch-mode", "--quiet", "-Dkafka.version="+r.Version)
	maven.Dir, maven.Env = staged.dir, append(os.Environ(), "MAVEN_OPTS="+strings.Join(quickStart, " ")+" "+os.Getenv("MAVEN_OPTS"))
	if err := Run(ctx, maven); err != nil {
		return fmt.Errorf("mvn: %w", err)
	}
	javac := staged.Command(ctx, staged.dir, "com.sun.tools.javac.Main", "-cp", staged.jars(), "--release", "25", "-proc:none", "-nowarn", "-d", "classes", "Node.java", "Driver.java")
	if err := Run(ctx, javac); err != nil {
		return fmt.Errorf("compiling against it, which needs a JDK (not a JRE), 25 or later: %w", err)
	}
	return os.Rename(staged.dir, r.dir)
}
