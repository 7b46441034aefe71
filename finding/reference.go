package finding

import "path"

// Reference is a page about a known issue.
type Reference struct {
	Title string `json:"title"`
	URL   string `json:"url"`
}

// KCS refers to a solution in Red Hat's knowledge base.
func KCS(number string) Reference {
	return Reference{Title: "KCS " + number, URL: "https://access.redhat.com/solutions/" + number}
}

// Jira refers to an issue in Red Hat's tracker, such as "OCPBUGS-959".
func Jira(key string) Reference {
	return Reference{Title: key, URL: "https://redhat.atlassian.net/browse/" + key}
}

// Bugzilla refers to a bug in Red Hat's former tracker.
func Bugzilla(number string) Reference {
	return Reference{Title: "Bug " + number, URL: "https://bugzilla.redhat.com/show_bug.cgi?id=" + number}
}

// Runbook refers to an alert's page in openshift/runbooks, given as "operator/AlertName".
func Runbook(page string) Reference {
	return Reference{Title: "Runbook: " + path.Base(page), URL: "https://github.com/openshift/runbooks/blob/master/alerts/" + page + ".md"}
}
