package io.snowmig.live;

/** The queries of a database's catalog. Each gives the {@code id} of the object that a row is about. */
enum CatalogView {
    DATABASE("""
            select 0 as id, db_name() as name,
              convert(nvarchar(128), databasepropertyex(db_name(), 'Collation')) as collation_name,
              has_perms_by_name(quotename(db_name()), 'DATABASE', 'VIEW DEFINITION') as sees_definitions,
              has_perms_by_name(quotename(db_name()), 'DATABASE', 'UNMASK') as unmasks"""),
    OBJECTS("""
            select o.object_id as id, s.name as schema_name, o.name, rtrim(o.type) as type, o.parent_object_id,
              m.definition, m.uses_ansi_nulls, m.uses_quoted_identifier
            from sys.objects as o
            join sys.schemas as s on s.schema_id = o.schema_id
            left join sys.sql_modules as m on m.object_id = o.object_id
            where o.is_ms_shipped = 0
              and o.type in ('U', 'ET', 'V', 'P', 'PC', 'FN', 'IF', 'TF', 'FS', 'FT', 'AF', 'TR', 'TA', 'SN', 'SO', 'SP')
            order by s.name, o.name"""),
    TABLES("select t.object_id as id, t.* from sys.tables as t"),
    COLUMNS("""
            select c.object_id as id, c.*, coalesce(base.name, named.name) as type_name
            from sys.columns as c
            left join sys.types as named on named.user_type_id = c.user_type_id
            left join sys.types as base on base.user_type_id = c.system_type_id
            where c.object_id in (select object_id from sys.tables)
              or c.object_id in (select type_table_object_id from sys.table_types)
            order by c.object_id, c.column_id"""),
    COMPUTED("select object_id as id, column_id, definition from sys.computed_columns"),
    DEFAULTS("select parent_object_id as id, parent_column_id as column_id, definition from sys.default_constraints"),
    IDENTITIES("""
            select object_id as id, column_id, convert(varchar(41), seed_value) as seed,
              convert(varchar(41), increment_value) as step
            from sys.identity_columns"""),
    KEYS("""
            select i.object_id as id, i.index_id as key_id, i.is_primary_key, i.ignore_dup_key, i.filter_definition,
              c.column_id
            from sys.indexes as i
            join sys.index_columns as c on c.object_id = i.object_id and c.index_id = i.index_id
            where i.is_unique = 1 and i.is_disabled = 0 and i.is_hypothetical = 0
              and (i.has_filter = 0 or i.filter_definition is not null) and c.key_ordinal > 0
            order by i.object_id, i.index_id, c.key_ordinal"""),
    FOREIGN_KEYS("""
            select k.parent_object_id as id, k.object_id as key_id, k.referenced_object_id,
              k.delete_referential_action_desc, k.update_referential_action_desc,
              c.parent_column_id as column_id, c.referenced_column_id
            from sys.foreign_keys as k
            join sys.foreign_key_columns as c on c.constraint_object_id = k.object_id
            where k.is_disabled = 0 and k.is_not_trusted = 0
            order by k.name, k.object_id, c.constraint_column_id"""),
    CHECKS("""
            select parent_object_id as id, name, definition, is_not_trusted
            from sys.check_constraints
            where is_disabled = 0
            order by name"""),
    ROWS(
            "select object_id as id, sum([rows]) as row_count from sys.partitions where index_id in (0, 1) group by object_id"),
    TYPES("""
            select 0 as id, t.name, s.name as schema_name, base.name as type_name, t.max_length, t.[precision], t.scale,
              t.is_nullable, tt.type_table_object_id
            from sys.types as t
            join sys.schemas as s on s.schema_id = t.schema_id
            left join sys.types as base on base.user_type_id = t.system_type_id
            left join sys.table_types as tt on tt.user_type_id = t.user_type_id
            where t.is_user_defined = 1 and t.is_assembly_type = 0
            order by s.name, t.name"""),
    PROPERTIES("""
            select major_id as id, minor_id as column_id, name, convert(nvarchar(4000), value) as value
            from sys.extended_properties
            where class = 1 and name in ('MS_Description', 'microsoft_database_tools_support')"""),
    SYNONYMS("select object_id as id, base_object_name from sys.synonyms"),
    SEQUENCES("""
            select object_id as id, type_name(system_type_id) as type_name, [precision], scale,
              convert(varchar(41), start_value) as seed, convert(varchar(41), increment) as step, is_cycling,
              convert(varchar(41), minimum_value) as least_value, convert(varchar(41), maximum_value) as greatest_value
            from sys.sequences"""),
    PREDICATES("""
            select p.object_id as id, p.target_object_id, p.predicate_definition, p.predicate_type_desc, y.is_enabled
            from sys.security_predicates as p
            join sys.security_policies as y on y.object_id = p.object_id
            order by p.security_predicate_id""");

    private final String sql;

    CatalogView(String sql) {
        this.sql = sql;
    }

    String sql() {
        return sql;
    }
}
