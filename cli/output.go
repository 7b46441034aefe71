package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/report"
)

// outputOptions are the flags of the commands that write a report.
type outputOptions struct {
	report.Options
	file   string
	failOn finding.Severity
}

func (o *outputOptions) addFlags(command *cobra.Command, failsOn string) {
	o.Format = report.Markdown
	flags := command.Flags()
	flags.VarP(&o.Format, "output", "o", "markdown, jira, text, json or html")
	flags.StringVar(&o.file, "output-file", "", "write to this `file` instead of standard output; only an earlier report is overwritten")
	flags.IntVar(&o.MaxBytes, "max-bytes", 0,
		"drop the least important findings to fit `N` bytes; 0 for no limit (default 32000 for markdown and jira, 1000000 for html)")
	flags.Var((*severityFlag)(&o.MinSeverity), "min-severity", "hide findings below critical, warning or info")
	flags.Var((*severityFlag)(&o.failOn), "fail-on", "exit with 1 if "+failsOn+" is at least critical, warning or info")
	flags.BoolVarP(&o.Verbose, "verbose", "v", false, "show every finding in full, with all its evidence, and the checks that passed")
	flags.BoolVar(&o.Anonymize, "anonymize", false, "replace the customer's names, addresses and IDs, for a public bug")

	formats := list.Map(append(report.Formats(), report.HTML), func(format report.Format) string { return string(format) })
	severities := []string{string(finding.Critical), string(finding.Warning), string(finding.Info)}
	for flag, values := range map[string][]string{"output": formats, "min-severity": severities, "fail-on": severities} {
		_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
}

// complete checks the flags and fills in their defaults, before any time is spent on the inputs.
func (o *outputOptions) complete(command *cobra.Command, inputs []string) error {
	if o.MaxBytes < 0 {
		return errors.New("--max-bytes cannot be negative")
	}
	if o.For != report.Anyone && !o.Format.IsText() {
		return errors.New("--for needs the format markdown, jira, text or html")
	}
	if !command.Flags().Changed("max-bytes") {
		o.MaxBytes = o.Format.DefaultMaxBytes()
	}
	if o.file == "" || o.file == "-" {
		return nil
	}
	output, _ := os.Stat(o.file)
	for _, path := range inputs {
		if input, _ := os.Stat(path); os.SameFile(input, output) || path == "-" && isFile(command.InOrStdin(), output) && output.Mode().IsRegular() {
			return fmt.Errorf("--output-file would overwrite the input %s; choose another file name", o.file)
		}
	}
	if o.stream(command) != nil {
		return nil
	}
	return report.CheckDestination(o.file)
}

// stream returns standard output or standard error if the report goes there, and otherwise nil.
// Opening /dev/stdout by name would replace the file to which the shell appends.
func (o *outputOptions) stream(command *cobra.Command) io.Writer {
	switch output, _ := os.Stat(o.file); {
	case o.file == "" || o.file == "-" || isFile(command.OutOrStdout(), output):
		return command.OutOrStdout()
	case isFile(command.ErrOrStderr(), output):
		return command.ErrOrStderr()
	}
	return nil
}

// isFile reports whether a standard stream is connected to the given file.
func isFile(stream any, file fs.FileInfo) bool {
	opened, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, _ := opened.Stat()
	return os.SameFile(info, file)
}

// deliver writes a report, and then applies --fail-on to findings.
func (o *outputOptions) deliver(command *cobra.Command, text []byte, findings []finding.Finding) (err error) {
	if stream := o.stream(command); stream != nil {
		_, err = stream.Write(text)
	} else {
		err = report.Save(o.file, text)
	}
	reaches := func(f finding.Finding) bool { return f.Severity.Rank() >= o.failOn.Rank() }
	if err == nil && o.failOn != "" && slices.ContainsFunc(findings, reaches) {
		return errNegative
	}
	return err
}

type severityFlag finding.Severity

func (s *severityFlag) Set(name string) error {
	if finding.Severity(name).Rank() == 0 {
		return errors.New("expected critical, warning or info")
	}
	*s = severityFlag(name)
	return nil
}

func (s *severityFlag) String() string { return string(*s) }
func (*severityFlag) Type() string     { return "severity" }
