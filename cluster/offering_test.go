package cluster_test

import (
	"testing"

	"mgtriage/analyzers/checktest"
	"mgtriage/analyzers/checktest/releasetest"
	"mgtriage/cluster"
)

func TestOfferingDetection(t *testing.T) {
	tagged := func(key, value string) string {
		return releasetest.Config("Infrastructure", "status: {platformStatus: {type: AWS, aws: {resourceTags: [{key: "+key+", value: "+value+"}]}}}")
	}
	console := func(customization string) string {
		return releasetest.Object("operator.openshift.io/v1", "Console", "cluster", "spec: {customization: {"+customization+"}}")
	}
	platform := releasetest.Platform
	for name, c := range map[string]struct {
		objects []string
		want    cluster.Offering
	}{
		"ROSA tag":                  {[]string{tagged("red-hat-clustertype", "rosa")}, cluster.ROSA},
		"the tag before the brand":  {[]string{tagged("red-hat-clustertype", "osd"), console("brand: ROSA")}, cluster.Dedicated},
		"ROSA product name":         {[]string{console("brand: dedicated, customProductName: Red Hat OpenShift Service on AWS")}, cluster.ROSA},
		"Dedicated on GCP":          {[]string{platform("GCP"), console("brand: dedicated")}, cluster.Dedicated},
		"ARO operator":              {[]string{platform("Azure"), releasetest.Operator("aro", "")}, cluster.ARO},
		"a customer's own tag":      {[]string{tagged("team", "rosa"), console("")}, cluster.SelfManaged},
		"on premises":               {[]string{platform("VSphere")}, cluster.SelfManaged},
		"a cloud without a Console": {[]string{platform("AWS")}, cluster.UnknownOffering},
		"no Infrastructure":         {[]string{releasetest.At("4.16.3")}, cluster.UnknownOffering},
	} {
		context := cluster.ContextOf(checktest.Objects(c.objects...).Graph(t))
		if context.Offering != c.want || c.want.Managed() != (len(context.OfferingEvidence) > 0) {
			t.Errorf("%s: the service is %q with evidence %v, want %q", name, context.Offering, context.OfferingEvidence, c.want)
		}
	}
}
