package etcd

import (
	"time"

	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// Healthy clusters log every kind of warning in bursts, so most thresholds count
// the distinct minutes that contain a warning. docs/etcd.md gives the reasons.
const (
	slowDiskMinutes   = 3
	slowDiskLines     = 10
	stalledDisk       = 5 * time.Second
	lastingMinutes    = 5
	denseMinutes      = 3
	flappingMinutes   = 12
	minElections      = 3
	denseLines        = 20
	severeMinutes     = 10
	severeLines       = 100
	severeLatency     = time.Second
	largeSharePercent = 20
)

// isLasting reports whether warnings go on for too long, or are too dense, to come from one stall or restart.
func isLasting(warnings graph.Tally) bool {
	return warnings.Minutes() >= lastingMinutes || isDense(warnings)
}

func isDense(warnings graph.Tally) bool {
	return warnings.Minutes() >= denseMinutes && warnings.Count >= denseLines
}

func (m memberProfile) hasSlowDisk() bool {
	return m.Fsyncs.Minutes() >= slowDiskMinutes || m.Fsyncs.Count >= slowDiskLines || m.Fsyncs.Percentile(1) >= stalledDisk
}

func (m memberProfile) missesHeartbeats() bool { return isLasting(m.Heartbeats) }

func (m memberProfile) dropsMessages() bool { return isLasting(m.DropsToLivePeers) }

func (m memberProfile) losesConnections() bool { return m.Disconnects.Minutes() >= flappingMinutes }

func (m memberProfile) isSlow() bool { return isDense(m.Applies) || isLasting(m.Reads) }

func (m memberProfile) isVerySlow() bool {
	return m.Applies.Minutes() >= severeMinutes && m.Applies.Count >= severeLines && m.Applies.Percentile(0.99) >= severeLatency
}

func (m memberProfile) servesLargeLists() bool {
	return m.isSlow() && percent(int64(m.LargeApplies.Count), int64(m.Applies.Count)) >= largeSharePercent
}

func (p *profile) hasNetworkProblem() bool {
	return p.shows(memberProfile.dropsMessages) || p.shows(memberProfile.losesConnections)
}

// hasOtherSymptom reports whether anything besides slow requests shows a performance problem.
func (p *profile) hasOtherSymptom() bool {
	return p.shows(memberProfile.hasSlowDisk) || p.shows(memberProfile.missesHeartbeats) || p.hasNetworkProblem() || len(p.elections) >= minElections
}

// bottleneck is the resource that slows etcd down. Its reason is in the past tense, so that it also fits a problem that has ended.
type bottleneck struct {
	reason, remedy string
	actions        []analyzers.Action
	evidence       []graph.Evidence
}

const (
	measureDisk = "Measure the fdatasync latency of the control-plane disks, whose 99th percentile should be under 10 ms."
	measureCPU  = "Check the CPU usage and the CPU steal time of the control-plane nodes."
	measureLoad = measureCPU + " Use the APIRequestCounts to find the clients that make the most list requests, and reduce their load."

	measureNetwork = "Measure the round-trip time and the packet loss between the control-plane nodes. " +
		"Check that port 2380 is open between them, that their MTU settings match, and that no link is saturated."
	useFasterDisk = "If the disks are slow, stop any backups, snapshots or scans that compete for them, or move /var/lib/etcd to faster, dedicated storage."
)

// bottleneck tests the direct signs first, because a slow disk or a paused leader also makes members drop messages, but not the reverse.
func (p *profile) bottleneck() bottleneck {
	var sync, stall time.Duration
	var stallMinutes int
	var stalls []graph.Evidence
	for _, m := range p.members {
		sync, stall, stallMinutes = max(sync, m.Fsyncs.Percentile(1)), max(stall, m.Stalls.Percentile(1)), stallMinutes+m.Stalls.Minutes()
		if m.Stalls.Count > 0 {
			stalls = append(stalls, m.Stalls.Latest.Evidence().Noting("The latest stall of member "+m.Name))
		}
	}
	disk := func(reason string) bottleneck {
		return bottleneck{reason: reason, remedy: measureDisk, actions: []analyzers.Action{platformChange(useFasterDisk)}}
	}
	largeLists := p.shows(memberProfile.servesLargeLists)
	switch {
	case p.shows(memberProfile.hasSlowDisk), stallMinutes > 1 && sync >= stall/2:
		return disk("The disk was too slow: etcd's write-ahead log took up to " + prose.Latency(max(sync, time.Second)) + " to sync, and should take under 10 ms.")
	case stallMinutes > 1 && !largeLists:
		return bottleneck{
			reason: "The leader stalled for up to " + prose.Latency(stall) + " at a time without logging an equally slow disk sync, " +
				"so it was probably paused or received no CPU time.",
			remedy:   measureCPU + " On virtual machines, look for snapshots, backups and live migrations at those times. " + measureDisk,
			evidence: stalls,
		}
	case p.hasNetworkProblem():
		return bottleneck{reason: "The cause was the network: members dropped messages or lost connections, and none reported a slow disk.", remedy: measureNetwork}
	case largeLists:
		return bottleneck{reason: "The cause was high load: many slow requests were large lists, and no member reported a slow disk.", remedy: measureLoad}
	case p.shows(memberProfile.missesHeartbeats), stallMinutes > 0:
		cause := disk("The likely cause was a slow disk or a lack of CPU, because the leader sent its heartbeats late.")
		cause.remedy += " " + measureCPU
		return cause
	case p.shows(func(m memberProfile) bool { return isLasting(m.Applies) }):
		return bottleneck{reason: "The likely cause was high load, because the logs show no disk or network problem.", remedy: measureLoad + " " + measureDisk}
	}
	return bottleneck{
		reason: "The likely cause was the network or a reset of the nodes, because no member logged a long stall.",
		remedy: measureNetwork + " Also check whether those nodes rebooted.",
	}
}
