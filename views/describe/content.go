package describe

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/views/health"
	"mgtriage/views/logtext"
	"mgtriage/views/manifest"
)

const unknown = "<unknown>"

// content writes the fields that no other section shows.
func (w *writer) content() {
	// The object is masked as a whole, because the meaning of some fields depends on its kind.
	data, err := manifest.JSON(w.object, manifest.Options{Secrets: !w.masking})
	var fields map[string]any
	if err != nil || kjson.Unmarshal(data, &fields) != nil {
		w.section("Content", "The object is not valid YAML or JSON.")
		return
	}
	for _, path := range append(omitted(w.object.Kind), "apiVersion", "kind", "metadata", "status.conditions") {
		unstructured.RemoveNestedField(fields, strings.Split(path, ".")...)
	}
	for _, name := range []string{"spec", "status"} {
		if nested, isMapping := fields[name].(map[string]any); isMapping {
			w.section(prose.Capitalize(name), asYAML(nested))
			delete(fields, name)
		}
	}
	w.section("Content", asYAML(fields))
	switch w.object.Kind {
	case graph.Secret:
		w.section("Data", secretSizes(w.object))
	case graph.MachineConfig:
		w.section("Ignition", w.ignition(w.object))
	}
}

// omitted lists the fields that are shown in another way, or that are long and do not help with a diagnosis.
func omitted(kind graph.Kind) []string {
	switch kind {
	case graph.Pod:
		return []string{"status.containerStatuses", "status.initContainerStatuses"}
	case graph.Node:
		return []string{"status.images"}
	case graph.Secret:
		return []string{"data", "stringData"}
	case graph.CSV:
		return []string{"spec.icon", "spec.description"}
	case graph.MachineConfig:
		return []string{"spec"}
	}
	return nil
}

func asYAML(fields map[string]any) string {
	if len(fields) == 0 {
		return ""
	}
	return string(manifest.Readable(fields))
}

func secretSizes(secret *graph.Object) string {
	data, _ := graph.Decode[map[string]string](secret, "data")
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(data)) {
		value, _ := base64.StdEncoding.DecodeString(data[key])
		// `oc adm inspect` puts the length in place of the value.
		size, elided := strings.CutSuffix(string(value), " bytes long")
		if !elided || strings.Trim(size, "0123456789") != "" {
			size = fmt.Sprint(len(value))
		}
		lines = append(lines, fmt.Sprintf("%s (%s bytes)", key, size))
	}
	return strings.Join(lines, "\n")
}

func (w *writer) containers() {
	if w.object.Kind != graph.Pod {
		return
	}
	for _, group := range list.GroupBy(cluster.AsPod(w.object).Containers(), func(c cluster.Container) bool { return c.Init }) {
		var text strings.Builder
		for _, c := range group {
			fmt.Fprintf(&text, "%s:\n  Image:       %s\n", cmp.Or(c.Name, unknown), cmp.Or(c.Image, unknown))
			fmt.Fprintf(&text, "  State:       %s\n", w.state(c, c.State, "state"))
			if c.LastTerminationState != (corev1.ContainerState{}) {
				fmt.Fprintf(&text, "  Last state:  %s\n", w.state(c, c.LastTerminationState, "lastState"))
			}
			fmt.Fprintf(&text, "  Ready:       %t\n  Restarts:    %d\n  Logs:        %s\n", c.Ready, c.RestartCount, w.logsOf(c.Name))
		}
		if group[0].Init {
			w.section("Init containers", text.String())
		} else {
			w.section("Containers", text.String())
		}
	}
}

func (w *writer) state(container cluster.Container, state corev1.ContainerState, field string) string {
	var text, message string
	switch {
	case state.Running != nil:
		text = "Running since " + cmp.Or(w.timestamp(state.Running.StartedAt.Time), unknown)
	case state.Terminated != nil:
		ended := state.Terminated
		if text = "Terminated: " + health.Termination(container, field); !ended.FinishedAt.IsZero() {
			text += ", at " + w.timestamp(ended.FinishedAt.Time)
		}
		message = ended.Message
	case state.Waiting != nil:
		text, message = "Waiting: "+state.Waiting.Reason, state.Waiting.Message
	default:
		return "Waiting"
	}
	for line := range strings.Lines(strings.TrimSpace(w.mask(message))) {
		text += "\n               " + strings.TrimRight(line, "\n")
	}
	return text
}

func (w *writer) logsOf(container string) string {
	var logs []string
	for _, log := range w.graph.PodLogs(w.object.Ref) {
		if (log.Container == container || log.Container == "") && log.Size > 0 {
			logs = append(logs, logtext.Run(log.Instance)+" ("+prose.Count(log.Lines, "line")+")")
		}
	}
	return cmp.Or(strings.Join(logs, ", "), "<none>")
}
