package finding

import "time"

// Identity says which cluster a result is about, and when. What the input does not show is empty.
type Identity struct {
	ID string `json:"id"`
	// Version is the release that last finished installing, or the one being installed at first.
	Version  string `json:"version"`
	Platform string `json:"platform"`
	// CollectedAt is in RFC 3339.
	CollectedAt string `json:"collectedAt"`
	Objects     int    `json:"objects"`

	Distribution string `json:"distribution,omitempty"`
	// Phase is "bootstrapping", "installing", "updating" or "running".
	Phase string `json:"phase,omitempty"`
	// ManagedService is "ROSA", "OpenShift Dedicated" or "ARO".
	ManagedService string  `json:"managedService,omitempty"`
	Update         *Update `json:"update,omitempty"`
	// Support is set if the release was past its maintenance support when the data was collected.
	Support      *Support `json:"support,omitempty"`
	Topology     string   `json:"topology,omitempty"`
	NetworkType  string   `json:"networkType,omitempty"`
	Nodes        int      `json:"nodes"`
	ControlPlane int      `json:"controlPlaneNodes"`
	Collector    string   `json:"collector"`
	// Sosreports names the nodes of which the input has a sosreport.
	Sosreports []string `json:"sosreports,omitempty"`
	// Directory is where the cluster's files are within the input. It ends in a slash, and is set only if some evidence is in it.
	Directory string `json:"directory,omitempty"`
	// TimeInferred is set when CollectedAt is only the newest time found in the objects.
	TimeInferred bool `json:"timeInferred,omitempty"`
	Complete     bool `json:"complete"`
	// Absent names what a must-gather usually has and this one lacks, although nothing shows that the collection failed.
	Absent []string `json:"absent,omitempty"`
}

// Collected is CollectedAt as a time, which is zero if the input does not show it.
func (i Identity) Collected() time.Time {
	collected, _ := time.Parse(time.RFC3339, i.CollectedAt)
	return collected
}

// Support says that a minor version is past the support that every subscription has. Its dates are written as "2025-12-27".
type Support struct {
	// Ended is the last day of maintenance support or, once that has ended too, of Extended Update Support.
	Ended string `json:"ended"`
	// ExtendedUntil is the last day of the term of Extended Update Support that the version is in, if any.
	ExtendedUntil string `json:"extendedUntil,omitempty"`
}

// Update is a cluster update that is under way.
type Update struct {
	To      string    `json:"to"`
	Started time.Time `json:"started,omitzero"`
}
