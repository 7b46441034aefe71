package audit

import (
	"strings"

	"github.com/spf13/pflag"
)

// AddFlags defines the filters that the command and the TUI's prompt share. Each of them has its own way to set the namespace and the window.
func (q *Query) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&q.User, "user", "", "only requests by this `USER`, or made in the user's name")
	flags.StringVar(&q.Verb, "verb", "", "only this `VERB`, such as get, list, watch, create, update, patch, delete or deletecollection")
	flags.StringVar(&q.Resource, "resource", "", "only this `RESOURCE`, such as secrets, deployments.apps or pods/exec")
	flags.StringVar(&q.Name, "name", "", "only the objects with this `NAME`")
	flags.StringVar(&q.Code, "code", "", "only this response `CODE`, such as 403 or 5xx")
	flags.StringVar(&q.Source, "source", "", "only requests from this `ADDRESS`")
	flags.StringVar(&q.Server, "server", "", "only the logs of this API `SERVER`, such as kube-apiserver or openshift-apiserver")
	flags.StringSliceVar(&q.By, "by", nil, "count the requests by `FIELD`, or by several: "+strings.Join(Fields(), ", "))
	flags.IntVar(&q.Limit, "limit", defaultLimit, "show this `NUMBER` of the newest requests or the largest groups; 0 shows all")
}
