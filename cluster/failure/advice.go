package failure

import (
	"cmp"
	"os"
	"strings"

	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

// These keys of a class's "at" field only choose a wording. No target has one of them as its place.
const (
	// registry is wherever a node pulls an image from.
	registry Place = "registry"
	// unnamed is for a message that does not say what it is about.
	unnamed Place = "unnamed"
	// The bootstrap places are for the time when there is no cluster to configure yet.
	bootstrap     Place = "bootstrap"
	bootstrapAPI  Place = "bootstrap-api"
	bootstrapPull Place = "bootstrap-pull"
	// nodeItself is for a node's own error, and not that of a pod on it.
	nodeItself Place = "host"
	// platform is for the error of an object in one of the platform's namespaces.
	platform Place = "platform"
)

const maxRouterNodes = 4

// Advice returns the wording for the failure's class and place, with its values filled in. The class must be known.
func (f Failure) Advice() Advice {
	texts := f.Class.Texts()
	// Of the special wordings that apply, the last one wins.
	advice, special := texts.Advice, texts.At[f.Target.Place]
	if wording, worded := texts.At[registry]; worded && f.pull && f.Target.Place != Service {
		special = wording
	}
	if wording, worded := texts.At[f.bootstrapPlace()]; worded && f.bootstrapping {
		wording.Cause = cmp.Or(wording.Cause, special.Cause)
		special = wording
	}
	if wording, worded := texts.At[unnamed]; worded && f.isUnnamed() {
		special = wording
	}
	if wording, worded := texts.At[nodeItself]; worded && f.onHost {
		special = wording
	}
	if wording, worded := texts.At[platform]; worded && f.inPlatform {
		special = wording
	}
	if wording, worded := f.productWording(); worded {
		wording.Cause = cmp.Or(wording.Cause, special.Cause)
		special = wording
	}
	advice.Cause, advice.Detail = cmp.Or(special.Cause, advice.Cause), cmp.Or(special.Detail, advice.Detail)
	if special.Remedy != "" {
		advice.Remedy, advice.Commands, advice.Action = special.Remedy, special.Commands, special.Action
	}
	for _, text := range []*string{&advice.Cause, &advice.Detail, &advice.Remedy, &advice.Action.Text, &advice.Action.Loses} {
		// A value that the message does not give leaves a gap, as in "the DNS server  gives no answer".
		*text = prose.OneLine(os.Expand(*text, f.value))
	}
	advice.Commands = list.Map(advice.Commands, func(command string) string {
		return os.Expand(command, func(name string) string { return shell.Quote(f.value(name)) })
	})
	return advice
}

func (f Failure) bootstrapPlace() Place {
	switch {
	case f.Class.About == AboutProxy || f.Class.About == AboutCloud:
		return bootstrap
	case f.pull:
		return bootstrapPull
	case f.Port == "6443" || f.Port == "" && strings.HasPrefix(f.Host, "api."):
		return bootstrapAPI
	case f.Target.Place == Outside || f.Target.Place == "":
		return bootstrap
	}
	return ""
}

func (f Failure) value(name string) string {
	switch name {
	case "target":
		return cmp.Or(f.Target.Name, "the server")
	case "host":
		return cmp.Or(f.Host, "the server")
	case "port":
		if f.Port == "" {
			return "that port"
		}
		return "port " + f.Port
	case "server":
		return f.Server
	case "path":
		return cmp.Or(f.Path, "a file")
	case "node":
		if f.Node == "" {
			return "the node"
		}
		return "node " + f.Node
	case "secret":
		if len(f.secrets) != 1 {
			return "its TLS Secret"
		}
		return f.secrets[0].String()
	case "routers":
		if len(f.routerNodes) == 0 {
			return "the nodes on which the router pods run"
		}
		return "the nodes on which the router pods run (" + prose.List(f.routerNodes, maxRouterNodes) + ")"
	case "domain":
		return f.domain
	}
	return f.Value(name)
}
