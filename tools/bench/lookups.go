//go:build unix

package main

import (
	"path/filepath"
	"slices"
	"strings"
)

// firstLook is what an engineer types into omc after unpacking, in a scratch directory $1 that is also its home.
const firstLook = `export HOME="$1"; rm -rf "$1"; mkdir -p "$1/gather"; tar -xzf "$2" -C "$1/gather"
omc use "$(dirname "$(find "$1/gather" -maxdepth 4 -name cluster-scoped-resources | head -n 1)")"
omc get clusterversion; omc get co; omc get nodes; omc get mcp; omc get csr; omc get machines -A
omc get pods -A; omc get events -A; omc get csv -A; omc etcd health`

func (b *bench) lookups() ([][]string, error) {
	in, err := b.unpacked(unscaled)
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"On " + in.name, "Time", "`omc`, as a multiple"}}
	add := func(name string, own, omc command) error {
		costs, err := b.compare(own, ifInstalled("omc", omc))
		if err == nil {
			rows = append(rows, []string{name, costs[0].seconds(), costs[1].over(costs[0])})
		}
		return err
	}
	// The first look also chooses the gather for the later omc commands.
	home := filepath.Join(b.work, "omc")
	err = add("`report` on the `.tar.gz`, beside a first look", b.report(in.archive), shell(firstLook, home, in.archive))
	for _, query := range []string{"get co", "get pods -A", "get events -A"} {
		if words := strings.Fields(query); err == nil {
			err = add(code(query)+", unpacked", b.ask(in.directory, words...), append(command{"env", "HOME=" + home, "omc"}, words...))
		}
	}
	return rows, err
}

func (b *bench) grep() ([][]string, error) {
	in, err := b.unpacked(moreNamespaces)
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"On " + in.name, "`.tar.gz`: `rg -z`", "`grep`", "Directory: `rg -z`", "`grep`", "`grep --show-secrets`"}}
	// These match few lines, many lines, and nearly all.
	for _, search := range [][]string{{"-F", "x509"}, {"-F", "error"}, {"-iF", "error"}, {"-F", "e"}} {
		rg := func(arguments ...string) command {
			return ifInstalled("rg", slices.Concat(command{"rg", "-z"}, search, arguments))
		}
		grep := append([]string{"grep"}, search...)
		costs, err := b.compare(
			rg("--text", in.archive), b.ask(in.archive, grep...),
			rg("-g", "*.log", "-g", "*.gz", in.directory), b.ask(in.directory, grep...), append(b.ask(in.directory, grep...), "--show-secrets"))
		if err != nil {
			return nil, err
		}
		rows = append(rows, []string{
			code(search...), costs[0].seconds(), costs[1].over(costs[0]), costs[2].seconds(), costs[3].over(costs[2]), costs[4].over(costs[2]),
		})
	}
	return rows, nil
}
