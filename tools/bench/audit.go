//go:build unix

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	auditRequests = 600_000
	// auditSample is a real log, whose requests are repeated with other IDs, times, users and objects.
	auditSample = "testdata/audit/audit.log"
)

func (b *bench) audit() ([][]string, error) {
	in, err := b.input(b.gathers[0], unscaled)
	if err != nil {
		return nil, err
	}
	now, err := b.collectedAt(in)
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"Audit logs", "`gzip -t`", "`audit --by user`", "Peak memory", "TUI", "MCP", "`report`, with the gather", "Peak memory"}}
	for _, size := range []struct{ requests, files int }{{auditRequests / 10, 1}, {auditRequests, 1}, {auditRequests, 6}} {
		directory, err := writeOnce(filepath.Join(b.work, fmt.Sprintf("audit-%d-%d", size.requests, size.files)), func(directory string) error {
			return writeAuditLogs(directory, now, size.requests, size.files)
		})
		if err != nil {
			return nil, err
		}
		row, err := b.auditRow(directory, in)
		if err != nil {
			return nil, err
		}
		rows = append(rows, append([]string{fmt.Sprintf("%d,000 requests in %s", size.requests/1000, prose.Count(size.files, "file"))}, row...))
	}
	return rows, nil
}

func (b *bench) auditRow(directory string, gather input) ([]string, error) {
	byUser := feature{strings.Fields("audit --by user"), ":audit\r", "audit", `{"by": ["user"]}`}
	if err := warm(directory); err != nil {
		return nil, err
	}
	files, _ := filepath.Glob(filepath.Join(directory, "audit_logs/*/*.gz"))
	costs, err := b.compare(append(command{"gzip", "-t"}, files...), b.ask(directory, byUser.words...), append(b.report(gather.archive), directory))
	if err != nil {
		return nil, err
	}
	inTUI, inMCP, err := b.inSessions([]feature{byUser}, gather.archive, directory)
	if err != nil {
		return nil, err
	}
	gzip := costs[0]
	return []string{gzip.seconds(), costs[1].over(gzip), costs[1].memory(), inTUI[0].seconds(), inMCP[0].seconds(), costs[2].over(gzip), costs[2].memory()}, nil
}

// writeAuditLogs writes the requests of the hours before a time, as gather_audit_logs stores them.
func writeAuditLogs(directory string, now time.Time, requests, files int) error {
	samples, err := sampleRequests()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	clients := rand.NewZipf(random, 1.2, 2, 300)
	for file := range files {
		path := filepath.Join(directory, "audit_logs/kube-apiserver", fmt.Sprintf("master-0-audit-%d.log", file))
		err := writeFile(path, func(out io.Writer) {
			for i := file * requests / files; i < (file+1)*requests/files; i++ {
				id := fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", random.Uint32(), random.IntN(1<<16), random.IntN(1<<12), random.IntN(1<<12), random.Int64N(1<<48))
				at := now.Add(time.Duration(i-requests)*20*time.Millisecond + time.Duration(random.IntN(1e7)))
				_, _ = fmt.Fprintf(out, samples[random.IntN(len(samples))], id, at.Format("2006-01-02T15:04:05.000000Z"), clients.Uint64(), random.IntN(2000))
			}
		})
		if err == nil {
			_, err = command{"gzip", path}.run()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sampleRequests returns the lines of each request as a format for an ID, a time, and the numbers of a client and of a namespace.
func sampleRequests() ([]string, error) {
	text, err := os.ReadFile(auditSample)
	// OpenShift's audit policies leave out this stage.
	lines := list.Filter(strings.SplitAfter(string(text), "\n"), func(line string) bool { return line != "" && !strings.Contains(line, "RequestReceived") })
	idOf := func(line string) string { return gjson.Get(line, "auditID").Str }
	stamp, user := regexp.MustCompile(`Timestamp":"[^"]+"`), regexp.MustCompile(`"username":"\w+"`)
	return list.Map(list.GroupBy(lines, idOf), func(stages []string) string {
		format := strings.NewReplacer("%", "%%", idOf(stages[0]), "%[1]s", "shop", "shop-%[4]d").Replace(strings.Join(stages, ""))
		format = stamp.ReplaceAllLiteralString(format, `Timestamp":"%[2]s"`)
		return user.ReplaceAllLiteralString(format, `"username":"system:serviceaccount:team-%[3]d:operator"`)
	}), err
}
