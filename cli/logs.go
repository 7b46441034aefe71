package cli

import (
	"bufio"
	"cmp"
	"errors"
	"path"

	"github.com/spf13/cobra"

	"mgtriage/engine"
	"mgtriage/graph"
	"mgtriage/mask/redact"
	"mgtriage/views/logtext"
	"mgtriage/views/query"
)

type logsOptions struct {
	input                       inputOptions
	window                      engine.Window
	request                     logtext.Request
	format                      formatFlag
	labelSelector, role         string
	previous, rotated, prefixed bool
}

func newLogsCommand() *cobra.Command {
	var o logsOptions
	command := &cobra.Command{
		Use:   "logs POD [CONTAINER] | KIND/NAME | -l SELECTOR | node/NAME -u UNIT",
		Short: "Print a container's log, the logs of several pods in time order, or a node's journal",
		Example: `  mgtriage logs etcd-master-0 -c etcd --since 1h -b case.tar.gz
  mgtriage logs deploy/console -n openshift-console -p
  mgtriage logs -l app=etcd -c etcd --since 10m
  mgtriage logs node/master-0 -u kubelet --tail 100`,
		Args:              cobra.MaximumNArgs(2),
		RunE:              o.input.lookupRun(o.run),
		ValidArgsFunction: o.input.completeLogSources,
	}
	o.addFlags(command)
	o.input.addAllNamespacesFlag(command)
	flags := command.Flags()
	flags.StringVarP(&o.labelSelector, "selector", "l", "", "print the logs of the pods that match a label `SELECTOR`, in time order")
	flags.BoolVar(&o.request.AllPods, "all-pods", false, "print the logs of all pods of a workload, in time order")
	flags.StringVarP(&o.request.Container, "container", "c", "", "the `NAME` of the container")
	flags.BoolVar(&o.request.AllContainers, "all-containers", false, "print the logs of all containers, starting with the init containers")
	flags.BoolVarP(&o.previous, "previous", "p", false, "print the log of the container's previous run")
	flags.BoolVar(&o.rotated, "rotated", false, "print the rotated log files, oldest first")
	flags.BoolVar(&o.prefixed, "prefix", false, "start each line with its pod and container, which is the default for several pods")
	flags.BoolP("follow", "f", false, "accepted as in oc, but has no effect on a collected log")
	flags.Bool("timestamps", false, "accepted as in oc, but has no effect: lines keep the timestamps that were collected")
	command.MarkFlagsMutuallyExclusive("container", "all-containers")
	command.MarkFlagsMutuallyExclusive("previous", "rotated")
	_ = command.RegisterFlagCompletionFunc("container", o.input.completeContainers)
	_ = command.RegisterFlagCompletionFunc("unit", o.input.completeUnits)
	return command
}

func newNodeLogsCommand() *cobra.Command {
	var o logsOptions
	command := &cobra.Command{
		Use:   "node-logs NODE | --role ROLE -u UNIT",
		Short: "Print a node's journal, as logs node/NAME does",
		Args:  cobra.MaximumNArgs(1),
		RunE: o.input.lookupRun(func(command *cobra.Command, args []string) error {
			switch {
			case (len(args) == 0) == (o.role == ""):
				return errors.New("node-logs needs either the name of a node or --role")
			case o.role != "":
				return o.run(command, nil)
			}
			return o.run(command, []string{"node/" + path.Base(args[0])})
		}),
	}
	command.Flags().StringVar(&o.role, "role", "", "print the journals of the nodes with this `ROLE`, such as master, one after another")
	o.addFlags(command)
	return command
}

// addFlags adds the flags that apply to a journal too.
func (o *logsOptions) addFlags(command *cobra.Command) {
	o.input.addFlags(command)
	o.format.addTo(command)
	addWindowFlags(command, &o.window)
	command.Flags().StringVarP(&o.request.Unit, "unit", "u", "", "the systemd `UNIT` whose journal to print, for a node")
	command.Flags().IntVar(&o.request.Excerpt.Tail, "tail", -1, "print only the last `N` lines of each log")
}

// complete fills in the request from the arguments and the flags.
func (o *logsOptions) complete(args []string) (err error) {
	request := &o.request
	switch {
	case o.role != "":
		request.Target = query.Target{Kind: "node"}
		request.Selector, err = query.ParseSelector("node-role.kubernetes.io/"+o.role, "")
	case len(args) > 0 && o.labelSelector != "":
		return errors.New("give either a name or -l, and name the container with -c")
	case len(args) > 0:
		request.Target, err = query.ParseLogTarget(args[0])
	case o.labelSelector == "" && (!request.AllPods || o.input.namespace == ""):
		return errors.New("logs needs a pod, a workload such as deploy/NAME, node/NAME, -l SELECTOR, or --all-pods with -n")
	default:
		request.Target = query.Target{Kind: "pod"}
		request.Selector, err = query.ParseSelector(o.labelSelector, "")
	}
	if len(args) == 2 {
		if request.Container != "" || request.AllContainers {
			return errors.New("name the container once: as an argument, with -c, or with --all-containers")
		}
		request.Container = args[1]
	}
	request.Namespace = o.input.namespace
	if o.previous {
		request.Instance = graph.Previous
	} else if o.rotated {
		request.Instance = graph.Rotated
	}
	isNode, forPods := request.Target.BuiltinKind() == graph.Node, request.Container != "" || request.AllContainers || request.AllPods
	if err == nil && (isNode && (forPods || request.Instance != graph.Current) || !isNode && request.Unit != "") {
		return errors.New("use -u only with node/NAME, and use -c, -p, --all-containers, --all-pods and --rotated only with pods")
	}
	return err
}

func (o *logsOptions) run(command *cobra.Command, args []string) error {
	if err := o.complete(args); err != nil {
		return err
	}
	request := o.request
	request.Note = func(sentence string) { note(command, "%s", sentence) }
	request.Excerpt.Mask = o.input.verbatimMask(command)
	if !command.Flags().Changed("prefix") {
		o.prefixed = request.Interleaves()
	}
	return o.input.open(command, engine.Logs(request.Target, request.Namespace), func(g *graph.Graph) (err error) {
		if request.Excerpt.Window, err = o.window.At(g); err != nil {
			return err
		}
		if o.format.isJSON() {
			return writeJSONList(command, "lines", func(emit func(logtext.Entry) error) error { return request.Each(command.Context(), g, emit) })
		}
		out := bufio.NewWriterSize(command.OutOrStdout(), 64<<10)
		var last logtext.Entry
		err = request.Each(command.Context(), g, func(entry logtext.Entry) error {
			// A log that ends without a line break must not run into the next one.
			if last.Break == "" && last.File != "" && last.File != entry.File {
				_ = out.WriteByte('\n')
			}
			last = entry
			if o.prefixed {
				_, _ = out.WriteString(redact.Printable(entry.Prefix()))
			}
			_, _ = out.WriteString(entry.Text)
			_, err := out.WriteString(entry.Break)
			return err
		})
		return cmp.Or(err, out.Flush())
	})
}
