package report

import (
	"errors"
	"slices"
)

// Reader is whom a version of the report is for. It can be the value of a flag.
type Reader string

// The readers.
const (
	Anyone      Reader = ""
	Customer    Reader = "customer"
	Engineering Reader = "engineering"
	Handover    Reader = "handover"
)

// Readers lists the readers who have a version of their own.
func Readers() []Reader { return []Reader{Customer, Engineering, Handover} }

// Set implements pflag.Value.
func (r *Reader) Set(name string) error {
	if !slices.Contains(Readers(), Reader(name)) {
		return errors.New("expected customer, engineering or handover")
	}
	*r = Reader(name)
	return nil
}

// String implements pflag.Value.
func (r *Reader) String() string { return string(*r) }

// Type implements pflag.Value.
func (*Reader) Type() string { return "reader" }
