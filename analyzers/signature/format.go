// Package signature compiles YAML signature packs into analyzers.
package signature

import (
	"time"

	"go.yaml.in/yaml/v3"

	"mgtriage/analyzers/cause"
	"mgtriage/cluster/release"
	"mgtriage/finding"
)

// FormatVersion is the version of the pack format.
const FormatVersion = 1

type packFile struct {
	Version    int         `yaml:"version"`
	Signatures []Signature `yaml:"signatures"`
	Rules      cause.Rules `yaml:"rules"`
}

// Signature is one check as a pack writes it. docs/signatures.md describes each field.
type Signature struct {
	ID          string             `yaml:"id"`
	Title       template           `yaml:"title"`
	PastTitle   template           `yaml:"pastTitle"`
	Severity    finding.Severity   `yaml:"severity"`
	Confidence  finding.Confidence `yaml:"confidence"`
	Bug         *release.Bug       `yaml:"bug"`
	Match       []source           `yaml:"match"`
	Corroborate []source           `yaml:"corroborate"`
	Versions    string             `yaml:"versions"`
	Platforms   stringList         `yaml:"platforms"`
	Per         stringList         `yaml:"per"`
	Subjects    []objectTemplate   `yaml:"subjects"`
	Blames      []objectTemplate   `yaml:"blames"`
	Affects     []objectTemplate   `yaml:"affects"`

	Explanation template            `yaml:"explanation"`
	Remedy      template            `yaml:"remedy"`
	Commands    []template          `yaml:"commands"`
	Actions     []action            `yaml:"actions"`
	Caution     template            `yaml:"caution"`
	Confirm     template            `yaml:"confirm"`
	References  []finding.Reference `yaml:"references"`

	Causes         stringList `yaml:"causes"`
	CausedBy       stringList `yaml:"causedBy"`
	CausesAnywhere stringList `yaml:"causesAnywhere"`
	// Role is "fault", "symptom", "risk" or "hint". Latent is the same as the role "risk".
	Role     string `yaml:"role"`
	Classify bool   `yaml:"classify"`
	Latent   bool   `yaml:"latent"`

	Examples struct {
		Match   examples `yaml:"match"`
		NoMatch examples `yaml:"noMatch"`
	} `yaml:"examples"`

	// decodeWording is set if the fields that only a finding needs were left out. See worded.
	decodeWording func() *Signature
}

// source says where to look, which text to look for, and how often it must occur.
type source struct {
	Condition  *conditionSelector  `yaml:"condition"`
	Container  *containerSelector  `yaml:"container"`
	Event      *eventSelector      `yaml:"event"`
	Alert      *alertSelector      `yaml:"alert"`
	Log        *logSelector        `yaml:"log"`
	Journal    *journalSelector    `yaml:"journal"`
	InstallLog *installLogSelector `yaml:"installLog"`
	Object     *objectSelector     `yaml:"object"`

	Literals stringList `yaml:"literals"`
	Regexp   string     `yaml:"regexp"`
	Unless   stringList `yaml:"unless"`

	For     time.Duration `yaml:"for"`
	Window  time.Duration `yaml:"window"`
	Count   int           `yaml:"count"`
	Minutes int           `yaml:"minutes"`
	Rate    float64       `yaml:"rate"`
	While   health        `yaml:"while"`

	Severity finding.Severity `yaml:"severity"`
	// Optional is for a kind or log that many clusters lack: its absence is not listed as missing data.
	Optional bool `yaml:"optional"`
}

type objectTemplate struct {
	Kind      string   `yaml:"kind"`
	Namespace template `yaml:"namespace"`
	Name      template `yaml:"name"`
}

// stringList is a list that may be written as its only item.
type stringList []string

func (l *stringList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = make(stringList, 1)
		return node.Decode(&(*l)[0])
	}
	return node.Decode((*[]string)(l))
}

// example is text, or objects, from which a gather is made to test a signature.
type example struct {
	Text    string `yaml:"text"`
	Objects string `yaml:"objects"`
	// Source counts from 1. Without it the text is tried in each source.
	Source int `yaml:"source"`
	// With is the text for a corroborating source.
	With string     `yaml:"with"`
	Says stringList `yaml:"says"`

	Reason   string         `yaml:"reason"`
	Status   string         `yaml:"status"`
	Count    int            `yaml:"count"`
	Ago      *time.Duration `yaml:"ago"`
	Version  string         `yaml:"version"`
	Platform string         `yaml:"platform"`
}

func (e *example) UnmarshalYAML(decode func(any) error) error {
	if decode(&e.Text) == nil {
		return nil
	}
	type fields example
	return decode((*fields)(e))
}

// examples is a list that may be written as its only item.
type examples []example

func (e *examples) UnmarshalYAML(decode func(any) error) error {
	var items []any
	if decode(&items) == nil {
		return decode((*[]example)(e))
	}
	*e = make(examples, 1)
	return decode(&(*e)[0])
}
