package logline

import "testing"

func TestLevel(t *testing.T) {
	const kubelet = "2026-03-04T11:00:00.123456789Z "
	for line, want := range map[string]Severity{
		kubelet + "E0304 11:00:00.123456       1 sync.go:12] failed":                Error,
		kubelet + "I0304 11:00:00.123456       1 sync.go:12] level=error in text":   Info,
		kubelet + "stderr F W0304 11:00:00.123456 1 sync.go:12] slow":               Warning,
		kubelet + `{"level":"warn","ts":"2026-03-04T11:00:00Z","msg":"slow"}`:       Warning,
		kubelet + `time="2026-03-04T11:00:00Z" level=fatal msg="no"`:                Error,
		kubelet + "2026-03-04T11:00:00.123Z\tERROR\tcontroller\tReconciler error":   Error,
		kubelet + "2026-03-04 11:00:00.123456 W | etcdserver: took too long":        Warning,
		kubelet + "[ERROR] plugin/errors: 2 example.com. A: i/o timeout":            Error,
		kubelet + "panic: runtime error: index out of range":                        Error,
		kubelet + "error rate is zero":                                              Unstated,
		kubelet + "\t/src/main.go:12 +0x1d":                                         Unstated,
		"Mar 04 11:00:00.123456 node-a kubenswrapper[12]: E0304 11:00:00.1 12 x] y": Error,
		"Mar 04 11:00:00 node-a systemd[1]: Started Kubernetes Kubelet.":            Unstated,
		"level=debug\n": Debug,
		"":              Unstated,
	} {
		if got := Level([]byte(line)); got != want {
			t.Errorf("Level(%q) = %d, want %d", line, got, want)
		}
	}
}
