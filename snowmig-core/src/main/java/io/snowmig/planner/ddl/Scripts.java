package io.snowmig.planner.ddl;

import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.lex.TokenKind;
import io.snowmig.planner.estate.Assessment;
import io.snowmig.planner.estate.Assessment.Remark;
import io.snowmig.planner.estate.Kind;
import io.snowmig.planner.estate.Name;
import io.snowmig.threads.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows scripts in order. Each is a session of its own. */
public final class Scripts {
    static final String JINJA = "It has Jinja in it. Render the file first.";

    /** They define nothing. */
    private static final Set<String> PASSED_OVER = Set.of(
            "SELECT",
            "WITH",
            "(",
            "INSERT",
            "UPDATE",
            "DELETE",
            "MERGE",
            "TRUNCATE",
            "COPY",
            "SHOW",
            "DESC",
            "DESCRIBE",
            "LIST",
            "LS",
            "REMOVE",
            "RM",
            "COMMIT",
            "ROLLBACK",
            "START",
            "UNSET",
            "EXPLAIN",
            "CALL");

    private final Account account = new Account();
    private final Inference inference;
    private final Containers containers;
    /** Statements about tables that no earlier one defines, which a later file may. */
    private final List<Runnable> postponed = new ArrayList<>();

    private Session session;

    private Scripts(Name schema, Translations translations) {
        inference = new Inference(account, translations);
        containers = new Containers(account, inference);
        session = new Session(schema);
    }

    /** @param schema for names that are not qualified, before any USE */
    public static Assessment assess(List<SourceFile> files, Name schema, Translations translations) {
        return Workers.run(() -> {
            Scripts scripts = new Scripts(schema, translations);
            files.forEach(file -> scripts.read(file, schema));
            scripts.postponed.forEach(Runnable::run);
            String source = files.size() == 1 ? "1 Snowflake script" : files.size() + " Snowflake scripts";
            return Assets.assess(scripts.account, translations, source, Assessment.PARTIAL, true, List.of());
        });
    }

    private void read(SourceFile file, Name schema) {
        session = new Session(schema);
        ScriptFile.read(
                file,
                in -> {
                    account.turn++;
                    guarded(in, () -> follow(in));
                },
                account.notUnderstood::add);
        account.temporary.clear();
    }

    private void guarded(Command in, Runnable work) {
        try {
            work.run();
        } catch (Refusal refusal) {
            account.notUnderstood.add(remark(in, in.hasJinja() ? JINJA : refusal.getMessage()));
        }
    }

    static Remark remark(Command in, @Nullable String reason) {
        return new Remark((in.place() + " " + in.opening()).strip(), String.valueOf(reason));
    }

    private void follow(Command in) {
        String verb = in.next().key();
        switch (verb) {
            case "CREATE", "DEFINE" -> create(in, verb.equals("CREATE"));
            case "ALTER" -> alter(in);
            case "DROP" -> drop(in);
            case "UNDROP" -> undrop(in);
            case "USE" -> use(in);
            case "SET" -> set(in);
            case "COMMENT" -> comment(in);
            case "GRANT", "REVOKE" -> account.shares.grant(in, session, verb.equals("GRANT"));
            case "BEGIN", "DECLARE", "EXECUTE" -> {
                if (!in.atEnd() && !in.at("TRANSACTION") && !in.at("WORK") && !in.at("NAME") && !in.at("TASK")) {
                    throw in.error("Scripting is not followed, so what it creates is not in the plan.");
                }
            }
            default -> {
                if (!PASSED_OVER.contains(verb)) {
                    throw in.error("It does not begin like a statement that snowmig knows.");
                }
            }
        }
    }

    private void create(Command in, boolean entersContainer) {
        Creation creation = Creation.read(in, session);
        String type = creation.type();
        Kind kind = ObjectTypes.relation(type);
        if (kind != null) {
            define(creation, creation.relation(kind, in, session), in);
        } else if (ObjectTypes.isContainer(type)) {
            containers.create(creation, in, session);
            session = entersContainer ? session.in(creation.name()) : session;
        } else if (type.equals("SHARE")) {
            account.addShare(creation.name().last(), List.of(), List.of());
        } else if (!creation.ifAbsent() || !account.ofType(type).containsKey(creation.name())) {
            other(creation, in);
        }
    }

    private void define(Creation creation, Sketch sketch, Command in) {
        Map<Name, Sketch> home = creation.isTemporary() ? account.temporary : account.relations;
        Sketch earlier = home.get(sketch.name);
        if (earlier != null && creation.ifAbsent()) {
            return;
        }
        if (earlier != null && !creation.replaces() && !earlier.file.equals(sketch.file)) {
            account.notUnderstood.add(
                    remark(in, earlier.file + " defines " + sketch.name + " too. This one is planned."));
        }
        // Before it takes the name, as it may read the table that it replaces.
        if (!sketch.kind.hasQuery()) {
            inference.attempt(sketch);
        }
        sketch.grantees.addAll(earlier == null ? Set.of() : earlier.grantees);
        sketch.turn = account.turn;
        home.put(sketch.name, sketch);
        if (creation.isTemporary()) {
            account.other("TEMPORARY " + creation.type(), sketch.name);
        }
    }

    private void other(Creation creation, Command in) {
        Name name = creation.name();
        boolean routine =
                creation.type().endsWith("FUNCTION") || creation.type().equals("PROCEDURE");
        Traits traits = new Traits();
        // Routines of one name are told apart by their parameters.
        account.ofType(creation.type()).put(routine ? name.parent().child(name.last() + signature(in)) : name, traits);
        if (creation.type().equals("STREAM")) {
            while (!in.atEnd() && !in.accept("ON")) {
                in.item();
            }
            ObjectTypes.find(in)
                    .ifPresent(type ->
                            traits.set(Account.STREAM_SOURCE, session.name(in).toString()));
        } else if (!routine) {
            traits.readAll(in);
        }
    }

    private static String signature(Command in) {
        if (in.accept("(", ")") || !in.at("(")) {
            return "()";
        }
        List<String> types = in.parenthesized(() -> {
            String type = in.peek(in.peek(1).isWord() ? 1 : 0).key();
            in.until(Set.of());
            return type;
        });
        return "(" + String.join(", ", types) + ")";
    }

    private void alter(Command in) {
        if (in.accept("SESSION") || in.accept("ACCOUNT")) {
            Traits parameters = new Traits();
            parameters.readAll(in);
            String timestamp = parameters.get("TIMESTAMP_TYPE_MAPPING").toUpperCase(Locale.ROOT);
            session = timestamp.isEmpty() ? session : new Session(session.schema(), timestamp, session.variables());
            return;
        }
        String type = ObjectTypes.read(in);
        in.accept("IF", "EXISTS");
        Name name = session.name(in, type);
        if (ObjectTypes.relation(type) != null) {
            change(name, in, Alteration::apply);
        } else if (ObjectTypes.isContainer(type)) {
            containers.alter(type, name, in, session);
        } else if (type.equals("SHARE")) {
            account.shares.alter(name.last(), in);
        } else if (type.equals("TAG") && in.accept("UNSET", "MASKING", "POLICY")) {
            unmask(account.traitsOf(type, name), in);
        } else if (in.accept("RENAME", "TO")) {
            Name renamed = session.name(in, type);
            Optional.ofNullable(account.ofType(type).remove(name))
                    .ifPresent(traits -> account.ofType(type).put(renamed, traits));
        } else {
            (type.equals("TAG") ? account.other(type, name) : account.traitsOf(type, name)).readAll(in);
        }
    }

    private void unmask(Traits tag, Command in) {
        do {
            String policy = session.name(in).last();
            tag.guards().removeIf(guard -> guard.name().equals(policy));
        } while (in.accept(",", "MASKING", "POLICY"));
    }

    private void change(Name name, Command in, Consumer<Alteration> change) {
        Session then = session;
        Runnable attempt = () -> {
            Sketch sketch = account.find(name);
            if (sketch == null) {
                throw in.error("No script defines " + name + ".");
            }
            change.accept(new Alteration(account, in, then, sketch));
        };
        if (account.find(name) == null) {
            postponed.add(() -> guarded(in, attempt));
        } else {
            attempt.run();
        }
    }

    private void comment(Command in) {
        in.accept("IF", "EXISTS");
        in.expect("ON");
        if (in.accept("COLUMN")) {
            Name column = new Name(in.name());
            in.expect("IS");
            if (column.parts().size() < 2) {
                throw in.error("The column is named without its table.");
            }
            change(session.schema().resolve(column.parent().parts()), in, table -> table.comment(column.last()));
        } else if (ObjectTypes.relation(ObjectTypes.read(in)) != null) {
            Name name = session.name(in);
            in.expect("IS");
            change(name, in, table -> table.sketch().traits.set("COMMENT", in.string()));
        }
    }

    private void drop(Command in) {
        String type = ObjectTypes.read(in);
        in.accept("IF", "EXISTS");
        Name name = session.name(in, type);
        if (ObjectTypes.relation(type) != null) {
            Optional.ofNullable(account.find(name))
                    .filter(sketch -> sketch.kind.isView() == type.endsWith("VIEW"))
                    .ifPresent(sketch -> account.drop(sketch, in.place()));
        } else if (ObjectTypes.isContainer(type)) {
            containers.drop(name, in.place());
        } else if (type.equals("SHARE")) {
            account.shares.drop(name.last());
        } else {
            account.ofType(type).remove(in.at("(") ? name.parent().child(name.last() + signature(in)) : name);
        }
    }

    /** Of a database or schema, it brings back the tables and views that went with it. */
    private void undrop(Command in) {
        Map<Name, Account.Dropped> gone = Account.within(account.dropped, session.name(in, ObjectTypes.read(in)));
        int last = gone.values().stream().mapToInt(Account.Dropped::turn).max().orElse(0);
        gone.forEach((name, dropped) -> {
            if (dropped.turn() == last) {
                account.relations.putIfAbsent(name, dropped.sketch());
            }
        });
    }

    private void use(Command in) {
        if (!in.at("ROLE") && !in.at("WAREHOUSE") && !in.at("SECONDARY")) {
            boolean schema =
                    in.accept("SCHEMA") || (!in.accept("DATABASE") && in.peek(1).is("."));
            session = session.in(session.name(in, schema ? "SCHEMA" : "DATABASE"));
        }
    }

    private void set(Command in) {
        if (in.peek(1).is("=")
                && in.peek(2).kind() == TokenKind.STRING
                && in.peek(3).kind() == TokenKind.END) {
            session = session.with(in.identifier(), in.peek(1).text());
        }
    }
}
