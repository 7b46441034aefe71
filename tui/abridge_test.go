package tui

import "testing"

func TestAbridgedKeepsWhatTellsNamesApart(t *testing.T) {
	for name, want := range map[string]string{
		"openshift-apiserver":                      "openshift-apiserver",
		"openshift-kube-apiserver":                 "…kube-apiserver",
		"openshift-cloud-credential-operator":      "…cloud-credential-o…",
		"oauth-openshift-66d787f86d-9frbd":         "oauth-openshif…9frbd",
		"metrics-server-66d787f86d-hjgkd":          "metrics-server…hjgkd",
		"rendered-worker-6b0cfe9b92e34c641ac59510": "rendered-worke…59510",
		"installer-5-prod-x7k2p-master-2":          "installer-5…master-2",
		"installer-2-ip-10-0-187-218.ec2.internal": "installer-2-…187-218",
		"etcd-master-0.prod.example.com":           "etcd-master-0.prod.…",
		"gatekeeper-operator-product.v3.14.0":      "gatekeeper…t.v3.14.0",
		"Ready,SchedulingDisabled":                 "Ready,SchedulingDis…",
		"日本語の名前がとても長いもの":                           "日本語の名前がとて…",
	} {
		if got := abridged(plain.span(name), 20).String(); got != want {
			t.Errorf("%s is abridged to %s, want %s", name, got, want)
		}
	}
}
