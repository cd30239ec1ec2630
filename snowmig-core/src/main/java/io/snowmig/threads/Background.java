package io.snowmig.threads;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Work on a thread of its own, whose result or failure reaches whoever asks for it. */
public record Background<T>(CompletableFuture<T> future) implements Supplier<T> {
    /** A new thread for each task, which does not keep Maven from ending. */
    public static final Executor THREADS = task -> {
        Thread thread = new Thread(task, "snowmig-background");
        thread.setDaemon(true);
        thread.start();
    };

    public static <T> Background<T> start(Supplier<T> work) {
        return new Background<>(CompletableFuture.supplyAsync(work, THREADS));
    }

    @Override
    public T get() {
        try {
            return future.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
