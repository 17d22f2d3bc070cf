package main

import (
	"log/slog"
	"os"

	"github.com/spf13/cobra"
	"go.uber.org/zap/exp/zapslog"
	"go.uber.org/zap/zapcore"
)

// A connection is what a server has of its editor.
type connection struct {
	in  *os.File
	out *os.File
	log *slog.Logger
}

// asServer makes a command serve a protocol on standard input and output.
func asServer(command *cobra.Command, serve func(connection) error) *cobra.Command {
	command.Args = cobra.NoArgs
	stdio := command.Flags().Bool("stdio", true, "use standard input and output, which is the only way")
	logPath := command.Flags().String("log", "", "append the log to `FILE`, not to standard error")
	command.RunE = func(*cobra.Command, []string) error {
		if !*stdio {
			return usageErrorf("standard input and output are the only way to serve")
		}
		// Editors take all that comes on standard error for a problem.
		logFile, level := os.Stderr, zapcore.WarnLevel
		if *logPath != "" {
			var err error
			logFile, err = os.OpenFile(*logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
			if err != nil {
				return err
			}
			defer logFile.Close()
			level = zapcore.InfoLevel
		}
		// One stray line on standard output would break the protocol's framing.
		out := os.Stdout
		os.Stdout = os.Stderr
		return serve(connection{in: os.Stdin, out: out, log: newLogger(logFile, level)})
	}
	return command
}

func newLogger(file *os.File, level zapcore.Level) *slog.Logger {
	encoder := zapcore.NewConsoleEncoder(zapcore.EncoderConfig{
		TimeKey: "time", LevelKey: "level", MessageKey: "message",
		EncodeTime: zapcore.ISO8601TimeEncoder, EncodeLevel: zapcore.CapitalLevelEncoder,
	})
	return slog.New(zapslog.NewHandler(zapcore.NewCore(encoder, zapcore.Lock(file), level)))
}
