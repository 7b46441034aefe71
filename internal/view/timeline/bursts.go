package timeline

import (
	"context"

	"mgtriage/graph"
)

func logBursts(ctx context.Context, _ *graph.Graph, _ Filter) ([]Entry, error) { return nil, ctx.Err() }
