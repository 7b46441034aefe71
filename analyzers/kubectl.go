package analyzers

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/finding"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

var (
	// sharedVerb matches the commands that kubectl has too.
	sharedVerb = lazy.Regexp(`(^|[|;(] ?)oc (?:adm (cordon|uncordon|drain|taint|top|certificate)|` +
		`(get|describe|logs|exec|delete|edit|patch|label|annotate|scale|rollout|create|apply|auth|set|explain))\b`)
	nodeLogs  = lazy.Regexp(`^oc adm node-logs ([^-\s]\S*)((?: -u \S+)*)( \|.*)?$`)
	nodeShell = lazy.Regexp(`^oc debug node/(\S+) -- chroot /host (.+)`)
)

// forKubectl rewrites a command for a user who has pasted the output of kubectl. It returns "" for one that only oc can run.
func forKubectl(command string) string {
	command = sharedVerb().ReplaceAllString(command, "${1}kubectl $2$3")
	command = nodeShell().ReplaceAllString(nodeLogs().ReplaceAllString(command, "journalctl$2$3 # on node $1"), "$2 # on node $1")
	if strings.HasPrefix(command, "oc ") {
		return ""
	}
	return command
}

// useKubectl rewrites a finding's commands, unless its check is about OpenShift and so shows that the cluster has oc.
func useKubectl(f *finding.Finding) {
	if slices.ContainsFunc(append([]string{f.Confirm}, f.Remedy.Commands...), func(command string) bool { return strings.Contains(command, "openshift") }) {
		return
	}
	f.Confirm = cmp.Or(forKubectl(f.Confirm), f.Confirm)
	rewriteCommands(&f.Remedy, func(commands []string) []string {
		return list.Filter(list.Map(commands, forKubectl), func(command string) bool { return command != "" })
	})
}
