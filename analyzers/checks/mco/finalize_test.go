package mco

import (
	"strings"
	"testing"

	"mgtriage/analyzers/checktest"
)

func TestTheJournalSaysWhyAnImageWasNotBooted(t *testing.T) {
	const (
		earlier = "Mar 04 10:20:00.000000 worker-1 "
		later   = "Mar 04 11:20:00.000000 worker-1 "
		full    = "ostree[7]: error: Installing kernel: regfile copy: No space left on device\n"
		grub    = "error: Bootloader write config: grub2-mkconfig: Child process exited with code 1\n"
	)
	// The finding quotes the error once, or has no error if quoted is empty.
	for name, c := range map[string]struct {
		reported, journal, quoted string
		bootIsFull                bool
	}{
		"a known error":         {journal: later + full, quoted: "No space left on device", bootIsFull: true},
		"a later line":          {journal: earlier + full + later + "ostree[8]: Cleanup complete\n", quoted: "No space left on device", bootIsFull: true},
		"any other error":       {journal: later + "ostree[7]: " + grub, quoted: "Child process exited with code 1"},
		"an unknown root cause": {"; possible root cause: " + strings.TrimSpace(grub), later + full, "No space left on device", true},
		"another program":       {journal: later + "sh[7]: " + grub},
		"another node":          {journal: strings.Replace(later, "worker-1", "worker-2", 1) + full},
		"written since":         {journal: earlier + full + later + "ostree[8]: Bootloader updated; bootconfig swap: yes\n"},
	} {
		files := checktest.Objects(degradedBy(`expected target osImageURL "a", have "b"`+c.reported)).
			With("host_service_logs/workers/ostree-finalize-staged_service.log", c.journal)
		f := checktest.Run(t, files, Checks()...).Fires("mco/os-image-mismatch", critical)
		if strings.Contains(f.Title, "/boot") != c.bootIsFull || strings.Contains(f.Title+f.Summary, "has no room") != c.bootIsFull {
			t.Errorf("%s: %s. %s", name, f.Title, f.Summary)
		}
		if explained := strings.Contains(f.Summary, "could not finalize"); explained != (c.quoted != "") || explained && strings.Count(f.Summary, c.quoted) != 1 {
			t.Errorf("%s: %s", name, f.Summary)
		}
	}
}
