// Package noquery keeps Bubble Tea from asking the terminal for its background color while
// packages are initialized. Every command would wait seconds for a terminal that does not
// answer, and lose what was typed ahead. The interface needs no answer: it uses the terminal's
// own palette.
//
// A "dumb" terminal is not asked, so this package sets TERM until Bubble Tea is initialized.
// Of the packages whose imports are ready, Go initializes the first by path. This one waits only
// for os, and so precedes os/signal, for which Bubble Tea waits. It must import nothing else.
package noquery

import "os"

// Restore puts TERM back. A package that imports Bubble Tea calls it as it is initialized.
var Restore = replaceTerm()

func replaceTerm() (restore func()) {
	term, isSet := os.LookupEnv("TERM")
	_ = os.Setenv("TERM", "dumb")
	return func() {
		if _ = os.Unsetenv("TERM"); isSet {
			_ = os.Setenv("TERM", term)
		}
	}
}
