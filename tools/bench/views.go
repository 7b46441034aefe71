//go:build unix

package main

import (
	"fmt"
	"strings"

	"mgtriage/internal/list"
	"mgtriage/views/status"
)

func viewFeatures() []feature {
	views := list.Map(status.Names(), func(name string) feature {
		return feature{[]string{"status", name}, ":status " + name + "\r", "status", fmt.Sprintf(`{"view": %q}`, name)}
	})
	return append(views,
		feature{strings.Fields("timeline"), ":timeline\r", "timeline", `{}`},
		feature{strings.Fields("describe co/etcd"), ":co/etcd\r", "describe", `{"object": "co/etcd"}`},
		feature{strings.Fields("get pods -A"), ":pods\r", "get", `{"kind": "pods"}`},
		feature{
			strings.Fields("trace route/openshift-console/console"), ":trace route/openshift-console/console\r",
			"trace", `{"object": "route/openshift-console/console"}`,
		},
		feature{words: strings.Fields("compare mcp/master mcp/worker"), keys: ":compare mcp/master mcp/worker\r"},
		feature{words: strings.Fields("ls"), keys: ":files\r"},
		feature{strings.Fields("grep x509"), ":grep x509\r", "grep", `{"pattern": "x509"}`},
		feature{words: strings.Fields("report -o html")},
		feature{words: strings.Fields("report --for customer")},
		feature{words: strings.Fields("report --for engineering")},
		feature{words: strings.Fields("report --for handover")})
}

// views gives each command as a multiple of a report, since both load the input. The other interfaces have it loaded already.
func (b *bench) views() ([][]string, error) {
	features := viewFeatures()
	rows := append([][]string{{"On the `.tar.gz`"}, {code("report")}}, list.Map(features, func(f feature) []string { return []string{code(f.words...)} })...)
	for _, s := range []scale{unscaled, moreNamespaces} {
		in, err := b.input(b.gathers[0], s)
		if err != nil {
			return nil, err
		}
		commands := list.Map(features, func(f feature) command { return b.ask(in.archive, f.words...) })
		costs, err := b.compare(append(commands, b.report(in.archive))...)
		if err != nil {
			return nil, err
		}
		inTUI, inMCP, err := b.inSessions(features, in.archive)
		if err != nil {
			return nil, err
		}
		report := costs[len(features)]
		rows[0], rows[1] = append(rows[0], in.name+": command", "TUI", "MCP"), append(rows[1], report.seconds(), "-", "-")
		for i := range features {
			rows[2+i] = append(rows[2+i], costs[i].over(report), inTUI[i].seconds(), inMCP[i].seconds())
		}
	}
	return rows, nil
}
