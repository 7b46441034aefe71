//go:build unix

package main

import "os/exec"

func (b *bench) report(path string) command { return command{b.program, "report", path} }

// ask is a look-up, or a report, on an input.
func (b *bench) ask(path string, words ...string) command {
	if words[0] == "report" {
		return append(b.report(path), words[1:]...)
	}
	return append(append(command{b.program}, words...), "-b", path)
}

func (b *bench) sizes() ([][]string, error) {
	rows := [][]string{{"Input, as `.tar.gz`", "Unpacked", "`gzip -t`", "`pigz -t`", "`report`", "Peak memory"}}
	for i, gather := range b.gathers {
		for _, s := range []scale{unscaled, moreNamespaces, longerLogs} {
			in, err := b.input(gather, s)
			if err != nil {
				return nil, err
			}
			size, inner, err := in.survey()
			if err != nil {
				return nil, err
			}
			var pigz command
			if i == 0 {
				pigz = ifInstalled("pigz", append(command{"pigz", "-t", in.archive}, inner...))
			}
			costs, err := b.compare(append(command{"gzip", "-t", in.archive}, inner...), pigz, b.report(in.archive))
			if err != nil {
				return nil, err
			}
			gzip := costs[0]
			rows = append(rows, []string{in.name, megabytes(size), gzip.seconds(), costs[1].over(gzip), costs[2].over(gzip), costs[2].memory()})
		}
	}
	return rows, nil
}

func (b *bench) formats() ([][]string, error) {
	rows := [][]string{{"Input", "`report` on `.tar.gz`", "Directory", "zip", "zstd", "xz", "xz, against `xz -t`", "xz in one block, against `xz -t`"}}
	for _, s := range []scale{unscaled, moreNamespaces} {
		in, err := b.unpacked(s)
		if err != nil {
			return nil, err
		}
		commands := []command{b.report(in.archive), b.report(in.directory)}
		for _, format := range []struct{ program, extension, script string }{
			{"zip", ".zip", `cd "$3"; zip -qr "$1" .`},
			{"zstd", ".tar.zst", `gzip -dc "$2" | zstd -q -o "$1"`},
			{"xz", ".tar.xz", `gzip -dc "$2" | xz -T0 > "$1"`},
			{"xz", ".one-block.tar.xz", `gzip -dc "$2" | xz -T1 > "$1"`},
		} {
			path := in.directory + format.extension
			if _, missing := exec.LookPath(format.program); missing == nil {
				if _, err := createOnce(path, format.script, in.archive, in.directory); err != nil {
					return nil, err
				}
			}
			commands = append(commands, ifInstalled(format.program, b.report(path)))
		}
		testXZ := func(extension string) command {
			return ifInstalled("xz", command{"xz", "-t", in.directory + extension})
		}
		costs, err := b.compare(append(commands, testXZ(".tar.xz"), testXZ(".one-block.tar.xz"))...)
		if err != nil {
			return nil, err
		}
		gzip := costs[0]
		rows = append(rows, []string{
			in.name, gzip.seconds(), costs[1].over(gzip), costs[2].over(gzip), costs[3].over(gzip), costs[4].over(gzip),
			costs[4].over(costs[6]), costs[5].over(costs[7]),
		})
	}
	return rows, nil
}

// piped measures processor time, because the elapsed time depends on the program that writes the input.
func (b *bench) piped() ([][]string, error) {
	rows := [][]string{{"Piped in, as plain tar", "Processor time", "Peak memory"}}
	for _, factor := range []string{"30", "300"} {
		scaler, report := exec.Command(b.scaler(), b.gathers[0], "--logs", factor), exec.Command(b.program, "report", "-")
		var err error
		if report.Stdin, err = scaler.StdoutPipe(); err == nil {
			err = scaler.Start()
		}
		if err != nil {
			return nil, err
		}
		took, err := finish(report, report.Run)
		if err == nil {
			err = scaler.Wait()
		}
		if err != nil {
			return nil, err
		}
		rows = append(rows, []string{"--logs " + factor, seconds(took.cpu), took.memory()})
	}
	return rows, nil
}
