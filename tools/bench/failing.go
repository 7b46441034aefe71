//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"mgtriage/loader"
)

const (
	addedPods  = 5000
	addedLines = 1_000_000
)

const podTemplate = `- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "%[1]s"
    labels:
      app: app-%[2]d
      pod-template-hash: 7d9c5b
    name: app-%[2]d-7d9c5b-%[3]d
    namespace: bench
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: app-%[2]d-7d9c5b
  spec:
    containers:
    - image: registry.example.com/bench/app:%[2]d
      name: app
  status:
    conditions:
    - lastTransitionTime: "%[1]s"
      status: "%[4]s"
      type: Ready
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: "%[1]s"
          reason: Error
      name: app
      ready: %[5]s
      restartCount: %[6]d
      state:
        %[7]s
    phase: Running
`

// failing compares a gather with many failing pods and matching lines to a healthy one of the same shape.
func (b *bench) failing() ([][]string, error) {
	in, err := b.input(b.gathers[0], asItIs)
	if err != nil {
		return nil, err
	}
	var archives [2]string
	for i, name := range []string{"healthy", "failing"} {
		added := filepath.Join(b.work, name)
		if err := writeAdditions(in, added, i == 1); err != nil {
			return nil, err
		}
		if archives[i], err = made(added+".tar.gz", `tar -czf "$1" -C "$2" . -C "$3" .`, in.directory, added); err != nil {
			return nil, err
		}
	}
	costs, err := b.compare(b.report(archives[0]), b.report(archives[1]))
	if err != nil {
		return nil, err
	}
	text, err := exec.Command(b.program, "report", archives[1]).Output()
	return [][]string{
		{"5,000 more pods and a million more lines", "`report`", "Peak memory", "Report's length"},
		{"All healthy", costs[0].seconds(), costs[0].memory(), "-"},
		{"All failing and matching", costs[1].over(costs[0]) + " times that", costs[1].memory(), fmt.Sprintf("%d lines", strings.Count(string(text), "\n"))},
	}, err
}

func writeAdditions(in input, directory string, failing bool) error {
	bundle, err := loader.Load(context.Background(), []string{in.directory}, loader.Options{})
	if err != nil {
		return err
	}
	now := bundle.Clusters[0].Now()
	var pods, lines strings.Builder
	ready, restarts, state, message := "True", 0, "running: {}", "served a range request quickly"
	if failing {
		ready, restarts, state, message = "False", 40, "waiting: {reason: CrashLoopBackOff}", "apply request took too long"
	}
	for i := range addedPods {
		fmt.Fprintf(&pods, podTemplate, now.Add(-time.Hour).Format(time.RFC3339), i/10, i, ready, strings.ToLower(ready), restarts, state)
	}
	for i := range addedLines {
		stamp := now.Add(time.Duration(i-addedLines) * time.Millisecond).Format(time.RFC3339Nano)
		fmt.Fprintf(&lines, `%s {"level":"warn","ts":"%[1]s","caller":"etcdserver/util.go:166","msg":"%s","took":"%dms","expected-duration":"200ms"}`+"\n", stamp, message, 200+i%1700)
	}
	for path, text := range map[string]string{
		"namespaces/bench/core/pods.yaml":                                      "apiVersion: v1\nitems:\n" + pods.String() + "kind: PodList\n",
		"namespaces/openshift-etcd/pods/etcd-bench/etcd/etcd/logs/current.log": lines.String(),
	} {
		path = filepath.Join(directory, "added", path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
