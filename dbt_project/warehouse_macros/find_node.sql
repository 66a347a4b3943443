create or replace macro find_node(analysis_name, id_or_name) as (
    select
        case
            when len(matches) <= 1 then matches[1]
            when list_contains(matches, id_or_name::varchar) then id_or_name::varchar
            else error(
                'Several nodes are called ' || id_or_name::varchar || '. Use an id: '
                || array_to_string(list_sort(matches)[1:5], ', ') || '.'
            )
        end
    from (
        select list(known_id) as matches
        -- Renamed, so that they do not hide the caller's columns in find_node(analysis, name).
        from (select analysis as known_in, node as known_id, name as known_name from nodes)
        where known_in = analysis_name and lower(id_or_name::varchar) in (lower(known_id), lower(known_name))
    )
);

comment on macro find_node is
'The id of the node with this id, or else with this name or id in any letter case. Null if there is none.'
