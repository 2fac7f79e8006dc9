-- Rows and space of every table of the current database, for `poolsim import`. It only reads.
-- It has not been run on a real Netezza system. Save the result as CSV with its header.
-- RELTUPLES is as of the last GENERATE STATISTICS. It is a signed 32-bit number on some versions, so check it against
-- COUNT(*) for tables of over two billion rows.
SELECT t.schema AS schema_name, t.tablename AS table_name,
       CASE WHEN t.reltuples >= 0 THEN t.reltuples END AS row_count, z.used_bytes
FROM _v_table AS t
LEFT JOIN _v_table_storage_stat AS z ON z.objid = t.objid
WHERE t.objtype = 'TABLE';
