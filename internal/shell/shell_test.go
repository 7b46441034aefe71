package shell

import "testing"

func TestCommand(t *testing.T) {
	for word, want := range map[string]string{
		"web-0":         "oc get web-0",
		"":              "oc get ''",
		"a b; $(id)":    "oc get 'a b; $(id)'",
		"it's":          `oc get 'it'\''s'`,
		"one\n\x1b[two": "oc get 'one\ufffd\ufffd[two'",
	} {
		if got := Command("oc get %s", word); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
