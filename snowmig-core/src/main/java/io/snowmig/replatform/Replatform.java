package io.snowmig.replatform;

import io.snowmig.threads.Workers;

/** The three goals. Each throws a SnowmigException if it fails, after it has written its results. */
public final class Replatform {
    private final Invocation invocation;
    private final Folders folders;
    private final Reports reports;

    public Replatform(Invocation invocation) {
        this.invocation = invocation;
        folders = new Folders(invocation);
        reports = new Reports(invocation);
    }

    public void scan() {
        onDeepStack(new ScanGoal(invocation, folders, reports)::run);
    }

    public void fix() {
        onDeepStack(new FixGoal(invocation, folders, reports)::run);
    }

    public void deploy() {
        onDeepStack(new DeployGoal(invocation, folders, reports)::run);
    }

    /** Chains of models, tasks and calls are followed by recursion. */
    private static void onDeepStack(Runnable goal) {
        Workers.run(() -> {
            goal.run();
            return goal;
        });
    }
}
