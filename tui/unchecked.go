package tui

import (
	"fmt"
	"strings"

	"mgtriage/analyzers/finding"
)

// uncheckedScreen says what the analysis cannot vouch for: checks without data, and files that could not be read.
type uncheckedScreen struct {
	sheet
	session *session
}

func (u *uncheckedScreen) title() string { return "What was not checked" }

func (u *uncheckedScreen) actions() []action { return u.sheet.actions() }

func (u *uncheckedScreen) layout(area size) { u.resize(area, u.write) }

func (u *uncheckedScreen) write() {
	result, problems := u.session.result, u.session.problems
	writeList(&u.sheet, "Notes", result.Notes, func(note string) { u.text(plain, note) })
	writeList(&u.sheet, fmt.Sprintf("Problems while loading (%d)", len(problems)), problems, func(problem finding.Problem) {
		u.text(warning, problem.File)
		u.indented(plain, problem.Message)
	})

	u.section(fmt.Sprintf("Not checked (%d)", len(result.NotChecked)))
	if len(result.NotChecked) == 0 {
		u.text(plain, "Every check that applies had its data.")
	}
	var gaps []finding.NotChecked
	ids := map[finding.NotChecked][]string{}
	for _, check := range result.NotChecked {
		gap := finding.NotChecked{Reason: check.Reason, Collect: check.Collect}
		if ids[gap] == nil {
			gaps = append(gaps, gap)
		}
		ids[gap] = append(ids[gap], check.ID)
	}
	for i, gap := range gaps {
		if i > 0 {
			u.add(nil)
		}
		u.text(strong, gap.Reason)
		u.indented(muted, strings.Join(ids[gap], ", "))
		if gap.Collect != "" {
			u.session.writeCommand(&u.sheet, gap.Collect)
		}
	}

	u.section(fmt.Sprintf("Passed (%d)", len(result.Passed)))
	u.text(muted, strings.Join(result.Passed, ", "))
}

func (u *uncheckedScreen) indented(t tone, text string) {
	u.add(hanging(line{blank(2)}, wrapped(t, text, u.width()-2))...)
}
