package cluster

import (
	"fmt"
	"strings"

	"mgtriage/graph"
)

// LinkCounters is one direction of an interface in the output of "ip -s link".
type LinkCounters struct {
	// Pod ran the command on the network of its host.
	Pod       graph.Ref
	Interface string
	// Direction is "incoming" or "outgoing".
	Direction                string
	Packets, Errors, Dropped int64
	Evidence                 graph.Evidence
}

// PercentLost is the share of the packets that were dropped or faulty, rounded down.
func (c LinkCounters) PercentLost() int64 {
	return 100 * (c.Errors + c.Dropped) / max(1, c.Packets+c.Errors+c.Dropped)
}

// HostLinkCounters returns the counters of the control-plane nodes, without the interfaces of pods and of the overlay network.
func HostLinkCounters(g *graph.Graph) []LinkCounters {
	var all []LinkCounters
	directions := map[string]string{"RX:": "incoming", "TX:": "outgoing"}
	for _, document := range g.Documents(graph.InterfaceStatistics) {
		var name, direction string
		for line := range document.Lines() {
			fields := strings.Fields(line.Excerpt)
			if len(fields) < 3 {
				continue
			}
			if strings.HasPrefix(fields[2], "<") {
				name = strings.TrimSuffix(fields[1], ":")
			}
			if direction != "" && !strings.Contains(name, "@if") && !strings.Contains(name, "_sys_") && !strings.HasPrefix(name, "ovn-") {
				c := LinkCounters{Pod: document.About, Interface: name, Direction: direction, Evidence: line.Noting("Bytes, packets, errors and drops of " + name)}
				if _, err := fmt.Sscan(line.Excerpt, new(uint64), &c.Packets, &c.Errors, &c.Dropped); err == nil {
					all = append(all, c)
				}
			}
			direction = directions[fields[0]]
		}
	}
	return all
}
