package gate

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// A Candidate is what would take the pin's place.
type Candidate struct {
	// Asked is the user's own words.
	Asked []string
	// Kafka is a version of Apache Kafka. It goes with nothing else.
	Kafka string

	// packages has what npm is to install, by name.
	packages map[string]string
	// folder holds node_modules, or else a pin.
	folder string
	node   string
}

var (
	kafkaVersion = regexp.MustCompile(`(?i)^(?:kafka[@:-])?(\d+\.\d+\.\d+(?:-\w+)?)$`)
	// A version, range or tag, and not a Git or other address, which npm would build.
	npmSpec = regexp.MustCompile(`^((?:@[\w.-]+/)?\w[\w.-]*)(?:@([\w^~<>=*][\w.^~<>=*+| -]*))?$`)
	tarball = regexp.MustCompile(`(?i)\.(?:tgz|tar\.gz)$`)
)

// Parse reads the values of --candidate. An npm package must be one that current installs.
func Parse(asked []string, current oracle.Choice) (*Candidate, error) {
	c := &Candidate{Asked: asked, packages: map[string]string{}}
	for _, text := range asked {
		if err := c.add(strings.TrimSpace(text), current.Manifest().Locked()); err != nil {
			return nil, fmt.Errorf("--candidate %s: %w", text, err)
		}
	}
	switch {
	case c.Kafka != "" && len(asked) > 1:
		return nil, errors.New("a Kafka version is gated by itself, with no other candidate")
	case len(c.packages) > 0 && c.folder != "":
		return nil, errors.New("a folder is used as it stands, so it cannot go with a package")
	case len(c.packages) > 0 && current.Reference != "":
		return nil, errors.New("a package is installed beside the pin, so it cannot go with --reference")
	}
	return c, nil
}

func (c *Candidate) add(text string, locked map[string]string) error {
	if m := kafkaVersion.FindStringSubmatch(text); m != nil {
		c.Kafka = m[1]
		return nil
	}
	m := npmSpec.FindStringSubmatch(text)
	info, statErr := os.Stat(text)
	if m != nil && statErr != nil && (m[2] != "" || locked[m[1]] != "") {
		return c.addPackage(m[1], m[2], locked)
	}
	if statErr != nil {
		return errors.New("this is not NAME@VERSION or kafka@VERSION, and there is no such file or folder")
	}
	absolute, err := filepath.Abs(text)
	switch {
	case err != nil:
		return err
	case info.IsDir() && c.folder == "":
		if c.folder = absolute; filepath.Base(absolute) == "node_modules" {
			c.folder = filepath.Dir(absolute)
		}
	case info.IsDir():
		return errors.New("there can be only one folder")
	case tarball.MatchString(text):
		name, err := packageIn(absolute)
		if err != nil {
			return UninstallableError{fmt.Errorf("this is not an npm tarball: %w", err)}
		}
		return c.addPackage(name, absolute, locked)
	case info.Mode()&0o111 == 0 && !strings.HasSuffix(text, ".exe"):
		return errors.New("this file is neither a .tgz nor a program")
	case c.node != "":
		return errors.New("there can be only one Node")
	default:
		c.node = absolute
	}
	return nil
}

func (c *Candidate) addPackage(name, spec string, locked map[string]string) error {
	switch {
	case locked[name] == "":
		return fmt.Errorf("%s is no package of the reference, which has %s", name, strings.Join(slices.Sorted(maps.Keys(locked)), ", "))
	case c.packages[name] != "":
		return fmt.Errorf("%s is given twice", name)
	case spec == "":
		spec = "latest"
	}
	c.packages[name] = spec
	return nil
}

// packageIn returns the name of the package in a tarball.
func packageIn(file string) (string, error) {
	opened, err := os.Open(file)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	unzipped, err := gzip.NewReader(opened)
	if err != nil {
		return "", err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return "", errors.New("it has no package.json")
		} else if err != nil {
			return "", err
		}
		if top, _ := path.Match("*/"+pin.PackageFile, path.Clean(header.Name)); top {
			var manifest struct{ Name string }
			err := json.NewDecoder(io.LimitReader(archive, 1<<20)).Decode(&manifest)
			return manifest.Name, err
		}
	}
}

// An UninstallableError is a candidate that was asked for properly, and cannot be had.
type UninstallableError struct{ error }

// CheckPinnable returns an error unless a pin can name the candidate.
func (c *Candidate) CheckPinnable() error {
	if c.folder != "" || c.node != "" || slices.ContainsFunc(slices.Collect(maps.Values(c.packages)), filepath.IsAbs) {
		return errors.New("--update needs NAME@VERSION or kafka@VERSION: a pin cannot name a file, a folder or a Node")
	}
	return nil
}

// Install returns the oracle that is current with the candidate in its place.
func (c *Candidate) Install(ctx context.Context, current oracle.Choice) (oracle.Choice, error) {
	next := current
	next.Name, next.NodePath = oracle.Node, c.node
	var manifest pin.Manifest
	var err error
	switch _, absent := os.Stat(filepath.Join(c.folder, "node_modules")); {
	case len(c.packages) > 0:
		manifest, err = current.Manifest().Bump(ctx, c.packages)
	case c.folder == "":
		return next, nil
	case absent == nil:
		next.Reference, next.Pin = c.folder, nil
		return next, pin.Check(c.folder)
	default:
		if manifest, err = pin.Read(c.folder); err != nil {
			err = fmt.Errorf("%s holds neither node_modules nor a pin: %w", c.folder, err)
		}
	}
	if err != nil {
		return next, err
	}
	next.Pin = &manifest
	next.Reference, err = manifest.Install(ctx, func(dir string) { fmt.Fprintf(current.Log, "installing the candidate into %s\n", dir) })
	return next, err
}
