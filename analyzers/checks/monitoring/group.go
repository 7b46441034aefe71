package monitoring

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

func alertsByKey(pass *analyzers.Pass) [][]cluster.Alert {
	alerts := list.Filter(cluster.FiringAlerts(pass.Graph), func(alert cluster.Alert) bool { return !alert.IsRoutine() })
	primaryOf := primariesOf(alerts)
	return list.GroupBy(alerts, func(alert cluster.Alert) string { return keyOf(pass.Graph, primaryOf(alert)) })
}

// keyOf depends only on the alert, so that its fingerprint stays the same whatever else is found.
func keyOf(g *graph.Graph, alert cluster.Alert) string {
	if subjects := alert.About(); len(subjects) > 0 {
		return alert.Name() + "/" + cluster.StableOwner(g, subjects[0]).String()
	}
	return alert.Name()
}

// preferredTo lists the alerts that report the same problem as this one, and say more about it.
func preferredTo(alert cluster.Alert) []string {
	names := meanings()[alert.Name()].Names
	return names[:max(0, slices.Index(names, alert.Name()))]
}

// primariesOf returns a function that gives the alert in whose finding another one belongs, which is usually itself.
func primariesOf(alerts []cluster.Alert) func(cluster.Alert) cluster.Alert {
	type place struct{ name, namespace, instance, mountpoint, device string }
	placeOf := func(name string, alert cluster.Alert) place {
		return place{name, alert.Labels["namespace"], alert.Labels["instance"], alert.Labels["mountpoint"], alert.Labels["device"]}
	}
	first := map[place]cluster.Alert{}
	for _, alert := range slices.Backward(alerts) {
		first[placeOf(alert.Name(), alert)] = alert
		first[place{name: alert.Name(), namespace: alert.Labels["namespace"]}] = alert
	}
	return func(alert cluster.Alert) cluster.Alert {
		for _, name := range preferredTo(alert) {
			if primary, firing := first[placeOf(name, alert)]; firing {
				return primary
			}
		}
		return alert
	}
}

func isPrimary(alert cluster.Alert, group []cluster.Alert) bool {
	return !slices.ContainsFunc(preferredTo(alert), func(name string) bool {
		return slices.ContainsFunc(group, func(other cluster.Alert) bool { return other.Name() == name })
	})
}
