package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"mgtriage/internal/nearest"
)

// otherToolHint says what takes the place of a command of oc or omc. It returns nil for any other words.
func otherToolHint(words []string) error {
	const upgrade, alerts, etcd = "use mgtriage status update", "use mgtriage status alerts", "use mgtriage status etcd"
	const certificates = "use mgtriage status certificates"
	hints := map[string]string{
		"adm upgrade": upgrade, "prom": alerts, "prometheus": alerts, "alert": alerts, "alerts": alerts, "certs": certificates, "etcd": etcd,
		"adm top":   "use mgtriage status nodes, which shows requests and limits",
		"adm":       "of the commands under adm, only node-logs is available",
		"node-logs": "use mgtriage logs node/NAME -u UNIT",
		"haproxy":   "find the routers' files with mgtriage ls ingress_controllers, and print one with mgtriage cat",
		"project":   "pass the namespace to each look-up with -n NAME",
		"projects":  "use mgtriage get projects",
		"use":       "pass the input to each look-up with -b PATH, or export MGTRIAGE_BUNDLE=PATH",
		"version":   "use mgtriage status for the version of the cluster, or mgtriage --version for that of this program",
	}
	for length := min(len(words), 2); length > 0; length-- {
		if name := strings.Join(words[:length], " "); hints[name] != "" {
			hint := hints[name]
			if name == "adm" {
				name = strings.Join(words[:min(len(words), 2)], " ")
			}
			return fmt.Errorf("there is no %s command: %s", name, hint)
		}
	}
	return nil
}

// explainFlagError gives the hint for a command of another tool, rather than an error about that command's flags.
func explainFlagError(command *cobra.Command, err error) error {
	words := command.Flags().Args()
	if !command.HasParent() && len(words) > 0 {
		return cmp.Or(mistypedCommand(command, words), err)
	}
	if command.Name() == "grep" && strings.Contains(err.Error(), "-json") {
		return errors.New("write -o json with a space, because -o alone prints only the matching text")
	}
	return err
}

// mistypedCommand explains a first argument that is not a file, and is a command of another tool or close to one of ours.
func mistypedCommand(root *cobra.Command, words []string) error {
	word := words[0]
	// Every must-gather has a file with the name "version", which is of no use as an input.
	if info, err := os.Lstat(word); word == "-" || !errors.Is(err, fs.ErrNotExist) && (word != "version" || err != nil || !info.Mode().IsRegular()) {
		return nil
	}
	if hint := otherToolHint(words); hint != nil {
		return hint
	}
	var names []string
	for _, command := range root.Commands() {
		if !command.Hidden {
			names = append(names, command.Name())
		}
	}
	if matches := nearest.Matches(word, names); len(matches) > 0 {
		return fmt.Errorf("%q is neither a command nor a file%s", word, nearest.Hint(matches))
	}
	return nil
}

func newAdmCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "adm", Short: "Run the commands of oc adm that work on collected data", Hidden: true, DisableFlagParsing: true, Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || args[0] == "--help" || args[0] == "-h" {
				return command.Help()
			}
			return otherToolHint(append([]string{"adm"}, args...))
		},
	}
	command.AddCommand(newNodeLogsCommand())
	return command
}
