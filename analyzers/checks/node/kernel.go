package node

import (
	"cmp"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/kernel"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func diskErrors() analyzers.Analyzer {
	failures := kernel.DiskErrors()
	return analyzers.Analyzer{
		ID:    "node/disk-io-errors",
		Title: "A disk of a node returns I/O errors",
		Explanation: "The kernel recently logged reads or writes that failed. The device can be the node's own disk or a pod's volume. " +
			"It can also be a volume that was being detached, or one path of a multipath device, in which case no data is affected.",
		Remedy:   "Find out what is stored on the device, and check the health of the disk, or of the storage system and the paths to it.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Log(failures).Optional()},
		Reads:    []graph.Kind{graph.Node},
		Run: eachNodeWith(failures, nil, func(node string, faults []kernel.Fault) analyzers.Diagnosis {
			return analyzers.Diagnosis{Suspected: true, Title: "The kernel on " + node + " logged I/O errors for " + faultNames(faults)}
		}),
	}
}

func nfsNotResponding() analyzers.Analyzer {
	servers := kernel.NFSServers()
	unanswered := func(fault kernel.Fault) bool { return strings.Contains(fault.Latest.Text, "not responding") }
	return analyzers.Analyzer{
		ID:          "node/nfs-server-not-responding",
		Title:       "An NFS server does not respond to a node",
		Explanation: "Processes that use the server's volumes block until it answers, and their pods cannot be stopped until then.",
		Remedy:      "Check that the NFS server is running and not overloaded, and that the node can reach it on TCP port 2049.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Log(servers).Optional()},
		Reads:       []graph.Kind{graph.Node},
		Run: eachNodeWith(servers, unanswered, func(node string, faults []kernel.Fault) analyzers.Diagnosis {
			server := "NFS server " + faults[0].Key
			return analyzers.Diagnosis{
				Key: faults[0].Key, Title: server + " does not respond to " + node, PastTitle: server + " did not respond to " + node,
				// A request that timed out is not tried again, so the kernel never logs that the server is back.
				Suspected: strings.Contains(faults[0].Latest.Text, "timed out"),
			}
		}),
	}
}

func taskHung() analyzers.Analyzer {
	tasks := kernel.HungTasks()
	return analyzers.Analyzer{
		ID:          "node/kernel-task-hung",
		Title:       "Processes on a node were blocked in the kernel for minutes",
		Explanation: "The kernel recently logged processes that could not run or be killed for minutes. They usually wait for a disk or for network storage.",
		Remedy:      "Read the call traces that follow these lines in the kernel log to find the file system or the driver, and check the storage behind it.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Log(tasks).Optional()},
		Role:        analyzers.Hint,
		Reads:       []graph.Kind{graph.Node},
		Run: eachNodeWith(tasks, nil, func(node string, faults []kernel.Fault) analyzers.Diagnosis {
			processes := prose.Choose(len(faults), "Process ", "Processes ") + faultNames(faults)
			return analyzers.Diagnosis{Title: processes + prose.Choose(len(faults), " was", " were") + " blocked in the kernel of " + node + " for minutes"}
		}),
	}
}

func conntrackFull() analyzers.Analyzer {
	drops := kernel.ConntrackDrops()
	return analyzers.Analyzer{
		ID:          "node/conntrack-table-full",
		Title:       "A node dropped packets because its connection tracking table was full",
		Explanation: "While the table is full, new connections to and from the node and its pods time out at random.",
		Remedy:      "Find the workload that opens the most connections on the node. If that load is expected, spread it over more nodes.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Log(drops).Optional()},
		Reads:       []graph.Kind{graph.Node},
		Run: eachNodeWith(drops, nil, func(node string, _ []kernel.Fault) analyzers.Diagnosis {
			return analyzers.Diagnosis{Title: prose.Capitalize(node) + " dropped packets because its connection tracking table was full"}
		}),
	}
}

// eachNodeWith reports the nodes whose kernel recently logged matching faults. If describe sets no PastTitle, the title is used for both.
func eachNodeWith(
	pattern *graph.LogPattern, holds func(kernel.Fault) bool, describe func(node string, faults []kernel.Fault) analyzers.Diagnosis,
) func(*analyzers.Pass) {
	return func(pass *analyzers.Pass) {
		recent := list.Filter(recentFaults(pass, pattern), func(fault kernel.Fault) bool { return holds == nil || holds(fault) })
		for _, faults := range list.GroupBy(recent, func(fault kernel.Fault) graph.Ref { return fault.Node }) {
			node := faults[0].Node
			d := describe("node "+node.Name, faults)
			d.PastTitle = cmp.Or(d.PastTitle, d.Title)
			d.Subjects, d.Evidence, d.LastSeen = []graph.Ref{node}, kernelEvidence(faults), faults[0].Last
			if cluster.Client(pass.Graph) == "oc" {
				d.Commands = []string{shell.Command("oc debug %s -- chroot /host dmesg -T", "node/"+node.Name)}
			}
			pass.Report(d)
		}
	}
}

func recentFaults(pass *analyzers.Pass, pattern *graph.LogPattern) []kernel.Fault {
	return kernel.Recent(pass.Graph, pattern, pass.Window(time.Hour), time.Hour)
}

// recentFaultsOn returns nothing for a nil pattern.
func recentFaultsOn(pass *analyzers.Pass, pattern *graph.LogPattern, node graph.Ref) []kernel.Fault {
	return list.Filter(recentFaults(pass, pattern), func(fault kernel.Fault) bool { return fault.Node == node })
}

// faultNames lists the processes or the devices that faults are about.
func faultNames(faults []kernel.Fault) string {
	const maxNamed = 3
	names := list.Filter(list.Distinct(list.Map(faults, func(fault kernel.Fault) string { return fault.Key })), func(name string) bool { return name != "" })
	return prose.List(names, maxNamed)
}

func kernelEvidence(faults []kernel.Fault) []graph.Evidence {
	return list.Map(faults, func(fault kernel.Fault) graph.Evidence {
		return fault.Latest.Evidence().Noting("The kernel on " + fault.Node.Name + " logged " + prose.Count(fault.Count, "such line"))
	})
}
