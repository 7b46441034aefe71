package host

import (
	"net/netip"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

// internalInterface matches the interfaces that the pod network or a container engine creates within the host.
var internalInterface = lazy.Regexp(`^(lo|tun0|tunl0|ovn-k8s-.*|cni.*|podman\d+|docker\d+|virbr\d+|flannel.*|cilium_.*|vxlan.*|kube-ipvs0|nodelocaldns)$`)

// Addresses returns the addresses in the output of `ip -o addr` through which other hosts can reach this one.
func Addresses(document *graph.Document) []string {
	// OVN-Kubernetes puts an address from this range, or a link-local IPv4 address, on br-ex.
	masquerade := netip.MustParsePrefix("fd69::/112")
	var addresses []string
	for line := range document.Lines() {
		fields := strings.Fields(line.Excerpt)
		if len(fields) < 4 || internalInterface().MatchString(fields[1]) {
			continue
		}
		text, _, _ := strings.Cut(fields[3], "/")
		if address, err := netip.ParseAddr(text); err == nil && address.IsGlobalUnicast() && !masquerade.Contains(address) {
			addresses = append(addresses, text)
		}
	}
	return addresses
}

// LacksAddress reports whether the host is known to have no address through which others can reach it.
func (h *Host) LacksAddress() (bool, graph.Evidence) {
	lines := h.lines(graph.HostAddresses)
	at := slices.IndexFunc(lines, func(line graph.Evidence) bool { return strings.Contains(line.Excerpt, " scope host") })
	if at < 0 {
		return false, graph.Evidence{}
	}
	return len(Addresses(h.documents[graph.HostAddresses][0])) == 0, lines[at]
}

// LacksDefaultRoute reports whether the host's main routing table is known to have no default route, for IPv4 or for IPv6.
func (h *Host) LacksDefaultRoute() (bool, graph.Evidence) {
	var evidence graph.Evidence
	for _, line := range h.lines(graph.HostRoutes) {
		if strings.HasPrefix(line.Excerpt, "default") && !strings.Contains(line.Excerpt, " table ") {
			return false, line
		}
		// Every host has this route, so it shows that the command worked.
		if strings.HasPrefix(line.Excerpt, "local 127.0.0.1 ") {
			evidence = line
		}
	}
	return evidence.File != "", evidence
}
