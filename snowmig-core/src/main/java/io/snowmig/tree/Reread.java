package io.snowmig.tree;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A part of a tree that can be let go, and parsed again whenever it is wanted. A tree takes seven times the memory of
 * its text, and keeping thousands costs the collector more than parsing each twice.
 */
public record Reread<T>(@Nullable T held, Supplier<T> parser) {
    public T get() {
        return held == null ? parser.get() : held;
    }

    public Reread<T> released() {
        return new Reread<>(null, parser);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Reread<?> that && Objects.equals(get(), that.get());
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(get());
    }

    @Override
    public String toString() {
        return String.valueOf(get());
    }
}
