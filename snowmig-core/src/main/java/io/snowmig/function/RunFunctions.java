package io.snowmig.function;

import io.snowmig.result.ModelColumn;
import io.snowmig.rule.Rule;
import io.snowmig.rule.Sql;
import io.snowmig.tree.Exprs;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.util.List;

/** What a load stores about its own run. No source can spell these: they stand where it asks SQL Server the same. */
public final class RunFunctions {
    public static final String USER = "$RUN_USER";
    public static final String PLACE = "$RUN_PLACE";
    public static final String SESSION = "$RUN_SESSION";
    public static final String ID = "$RUN_ID";

    static final Rule RUN_STAMP = Rule.deliberate(
            "run-stamp",
            "A load that stores who ran it, from where, or a new GUID for the run stores Snowflake's user, dbt, or a GUID of the dbt run.");

    private static final SqlType SYSNAME = SqlType.sized(TypeKind.NVARCHAR, 128).withNullable(false);

    static final List<Builtin> ALL = List.of(
            stamp(USER, SYSNAME, call -> Sql.of("left(current_user(), 128)")),
            stamp(PLACE, SYSNAME, call -> Exprs.text("dbt")),
            stamp(SESSION, SqlType.of(TypeKind.SMALLINT).withNullable(false), call -> Exprs.integer(0)),
            stamp(
                    ID,
                    SqlType.of(TypeKind.UNIQUEIDENTIFIER).withNullable(false),
                    call -> Sql.of("uuid_string($1)", call.argument(0))));

    private RunFunctions() {}

    private static Builtin stamp(String name, SqlType type, Builtin.Translation translation) {
        return Builtin.scalar(
                        name,
                        0,
                        0,
                        call -> {
                            call.context().fire(RUN_STAMP);
                            // Each evaluation has a number of its own, by which every model gets the same GUID for it.
                            return Exprs.call(
                                    name,
                                    type,
                                    Exprs.integer(
                                            call.context().newAlias("stamp").id()));
                        },
                        translation)
                .withCaveat(ModelColumn.Caveat.RUN_STAMP);
    }
}
